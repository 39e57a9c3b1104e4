from armor_roll.cli import main

raise SystemExit(main())
