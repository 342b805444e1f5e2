from wheelchair.cli import main

main()
