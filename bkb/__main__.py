"""``python -m bkb``"""

from bkb.cli import main

if __name__ == "__main__":
    main()
