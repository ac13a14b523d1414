# From the word list to its playable words, their counts, and the trie.


rule normalize:
    input:
        # The key of the outputs follows the words, so the file's time says nothing.
        wordlist=ancient(file("wordlist")),
        redo=redo_if_stale(PATTERNS.words, PATTERNS.counts),
    output:
        words=PATTERNS.words,
        counts=PATTERNS.counts,
    log:
        PATTERNS.words.with_suffix(".log"),
    localrule: True
    params:
        settings=settings,
    shell:
        "{STAGE} normalize {wildcards.out:q} --settings {params.settings:q}"
        " --wordlist {input.wordlist:q} --words {output.words:q} --counts {output.counts:q}"
        " 2> {log:q}"


rule trie:
    input:
        words=PATTERNS.words,
        redo=redo_if_stale(PATTERNS.trie),
    output:
        trie=PATTERNS.trie,
    log:
        PATTERNS.trie.with_suffix(".log"),
    localrule: True
    params:
        settings=settings,
    shell:
        "{STAGE} trie {wildcards.out:q} --settings {params.settings:q}"
        " --words {input.words:q} --trie {output.trie:q} 2> {log:q}"
