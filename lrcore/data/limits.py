"""How large a reader's table may be. Each limit keeps the work within a laptop's memory."""

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 500 * MEGABYTE
MAX_WORKBOOK_BYTES = 60 * MEGABYTE  # A workbook is compressed, and is unpacked all at once.
MAX_COLUMNS = 2_000
MAX_CATEGORIES = 100  # In one text feature, or in the label.
MAX_FEATURES = 1_000  # After one-hot encoding.
MAX_VALUES = 100_000_000  # Rows times features: 800 MB.
