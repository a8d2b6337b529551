"""Keep what users own: reports, original filings, runs and rulebook versions.

    with transaction(settings) as connection:
        files.add_file(connection, data)

A new kind of record is a module here with its table, and a file in `migrations/versions/`.
"""
