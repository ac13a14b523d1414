# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
scoring: standard
size: 3x4
threshold: 1701
wordlist: ospd5
words_sha256: 5bbfb6b448098757923507720545d75fd8bd19ba3572c543cdef11dbdbe72f71
