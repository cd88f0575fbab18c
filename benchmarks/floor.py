"""The floor: one durable SQLAlchemy insert and a fixed board, on our server with our database settings."""

import itertools
import os

import click
from flask import Flask, Response, jsonify
from sqlalchemy import Column, MetaData, Table, Text, insert

from app.infrastructure import server
from app.infrastructure.settings import read_settings
from app.infrastructure.store.database import Database
from replay import deal, visible

rows = Table("floor", MetaData(), Column("key", Text, primary_key=True), sqlite_with_rowid=False)


@click.command()
@click.option("--port", type=int)
@click.option("--workers", type=int)
def serve(port: int, workers: int) -> None:
    database = Database(read_settings().database_url)
    with database.upkeep() as connection:
        rows.create(connection)
    database.close()
    app, numbers, add = Flask(__name__), itertools.count(), insert(rows)
    answer = {"id": "fixed", "token": "fixed", "board": visible(deal("triple-canfield", "1"))}

    @app.route("/<path:_path>", methods=["GET", "POST"])
    def anything(_path: str) -> Response:
        with database.writing() as connection:
            connection.execute(add, {"key": f"{os.getpid()}-{next(numbers):09}"})
        return jsonify(answer)

    server.run(lambda: app, *server.free_address("127.0.0.1", port), workers, click.echo)


if __name__ == "__main__":
    serve()
