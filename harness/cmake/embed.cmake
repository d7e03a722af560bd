# Writes the file INPUT as a NUL-terminated C array in the header OUTPUT. schema.sql gives schema_sql.
get_filename_component(name "${INPUT}" NAME)
string(MAKE_C_IDENTIFIER "${name}" symbol)
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "static const unsigned char ${symbol}[] = {${bytes}0};\n")
