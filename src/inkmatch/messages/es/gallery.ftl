gallery-input = { $source }: { $cause }
gallery-no-plugin = la parte “{ $name }” del paquete de investigación no está instalada
    .command = vuelva a instalar inkmatch con pip
