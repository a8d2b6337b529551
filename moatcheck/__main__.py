"""`python -m moatcheck` is the `moatcheck` command."""

from moatcheck.service.cli import main

if __name__ == "__main__":
    main()
