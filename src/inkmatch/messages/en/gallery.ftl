gallery-input = { $source }: { $cause }
gallery-no-plugin = the research package's part “{ $name }” is not installed
    .command = install inkmatch again with pip
