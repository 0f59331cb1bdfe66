from hexlife.start import main

main()
