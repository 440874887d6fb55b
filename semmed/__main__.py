from semmed.cli import main

main()
