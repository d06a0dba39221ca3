account-change-password-first = antes debe cambiar la contraseña que le asignó un administrador
account-needs-role = esto requiere el rol de { $right ->
        [view] lector
        [administer] administrador
       *[other] perito
    }
account-needs-whole-gallery = esto requiere una cuenta que no esté limitada a colecciones
account-cannot-switch = una cuenta no puede actuar con otro nombre
account-bad-token = este token no es válido
account-partner-options = una institución asociada puede buscar con indicios y una colección, sin otros filtros ni métodos
account-partner-note = Los candidatos son pistas que debe revisar un perito, nunca identificaciones. Cite la referencia al laboratorio que la tiene. Ningún resultado descarta a nadie.
account-password-length = una contraseña debe tener de { $least } a { $most } caracteres
account-bad-role = el rol debe ser uno de estos: { $roles }
account-needs-collections = una institución asociada necesita al menos una colección, y cada colección necesita un nombre
account-absent = no existe la cuenta “{ $name }”
account-needs-name = una cuenta necesita un nombre con caracteres imprimibles
account-exists = ya existe una cuenta llamada “{ $name }”
account-set-up-already = el administrador ya fue creado
account-owner-is-token = “{ $name }” es un token; indique la cuenta de una persona
account-token-exceeds-owner = un token no puede hacer más que su titular, { $name }; asígnele su rol y sus colecciones, o menos
account-not-your-own = no puede eliminar ni modificar su propia cuenta; pídalo a otro administrador
account-wrong-password = la contraseña actual es incorrecta
account-same-password = la contraseña nueva debe ser distinta de la actual
