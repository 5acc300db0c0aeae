"""The formulas of the course, as plain numpy functions."""
