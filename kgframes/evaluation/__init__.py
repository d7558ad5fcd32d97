"""The published evaluation protocols."""
