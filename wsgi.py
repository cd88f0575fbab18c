"""`app`, for any WSGI server. `canfield serve` brings one of its own."""

import atexit

from app.factory import create_app

app = create_app()
atexit.register(app.extensions["canfield"].close)  # with its last connection, SQLite leaves one file
