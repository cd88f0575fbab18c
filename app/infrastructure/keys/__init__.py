"""The keys that this server signs receipts with."""
