from hexlife_host.cli import main

main()
