# The published proofs. A word list that you lack is skipped.
#     snakemake --cores all --configfile results/published.yaml
proofs:
  - { size: 3x3, wordlist: scowl }
  - { size: 3x3, wordlist: de }
  - { size: 3x3, wordlist: enable2k }
  - { size: 3x3, wordlist: enable2k, scoring: words }
  - { size: 3x3, wordlist: yawl }
  - { size: 3x3, wordlist: twl06 }
  - { size: 3x3, wordlist: naspa2023 }
  - { size: 3x3, wordlist: ospd5 }
  - { size: 3x3, wordlist: sowpods }
  - { size: 3x4, wordlist: scowl }
  - { size: 3x4, wordlist: de }
  - { size: 3x4, wordlist: enable2k }
  - { size: 3x4, wordlist: enable2k, scoring: words }
  - { size: 3x4, wordlist: yawl }
  - { size: 3x4, wordlist: twl06 }
  - { size: 3x4, wordlist: naspa2023 }
  - { size: 3x4, wordlist: ospd5 }
  - { size: 3x4, wordlist: sowpods }
  - { size: 3x3, wordlist: french, alphabet: french }
  - { size: 3x3, wordlist: spanish, alphabet: spanish }
  - { size: 3x3, wordlist: swedish, alphabet: swedish, encoding: latin-1 }
  - { size: 3x4, wordlist: french, alphabet: french }
  - { size: 3x4, wordlist: spanish, alphabet: spanish }
  - { size: 3x4, wordlist: swedish, alphabet: swedish, encoding: latin-1 }
