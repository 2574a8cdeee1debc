#!/usr/bin/env python
from durban_league.cli import main

if __name__ == "__main__":
    main()
