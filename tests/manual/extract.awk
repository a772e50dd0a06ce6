# Writes each fenced snippet of a page to FOLDER/LINE.LANGUAGE, where LINE is that of its opening fence.
/^ *```/ {
    if (file != "") {
        close(file)
        file = ""
    } else {
        language = $0
        sub(/^ *```/, "", language)
        file = sprintf("%s/%03d.%s", folder, FNR, language)
    }
    next
}

file != "" { print >file }
