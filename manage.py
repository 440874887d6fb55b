#!/usr/bin/env python3
from semmed.cli import main

if __name__ == "__main__":
    main()
