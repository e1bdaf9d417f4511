"""``serve``: runs the service."""

import click


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--examples", is_flag=True, help="List the example games on the home page.")
def serve_command(port: int, host: str, examples: bool) -> None:
    """Run the service.

    STAFFRIDE_STORE names the store; unset, it is a SQLite file in your data folder.
    """
    # Imported here so that no other command waits for Flask and Plotly to load.
    from service.server import serve

    serve(host, port, examples)
