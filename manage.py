#!/usr/bin/env python3
from shop.cli import main

if __name__ == "__main__":
    main()
