"""The production server: gunicorn looks after the processes, and in each, waitress speaks HTTP."""
