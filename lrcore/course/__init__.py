"""The command line, and what turns the chapters into notebooks, slides and a book."""
