"""The production server: granian, and what the application needs around it."""
