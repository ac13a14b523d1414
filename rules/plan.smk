# From the trie to a good board, and to the classes of each shard.


rule seed:
    input:
        trie=PATTERNS.trie,
        redo=redo_if_stale(PATTERNS.climb, PATTERNS.met),
    output:
        climb=PATTERNS.climb,
        met=PATTERNS.met,
    log:
        PATTERNS.climb.with_suffix(".log"),
    localrule: True
    threads: 8
    params:
        settings=settings,
    shell:
        "{STAGE} seed {wildcards.out:q} --settings {params.settings:q} --cores {threads}"
        " --trie {input.trie:q} --climb {output.climb:q} --met {output.met:q} 2> {log:q}"


def climb_for_threshold(wildcards):
    proof = proofs[wildcards.out]
    return [] if proof.threshold else [proof.files.met]


rule partition:
    input:
        trie=PATTERNS.trie,
        met=climb_for_threshold,
        redo=redo_if_stale(PATTERNS.plan),
    output:
        plan=PATTERNS.plan,
    log:
        PATTERNS.log_of("partition"),
    priority: 2
    localrule: True
    params:
        settings=settings,
    shell:
        "{STAGE} partition {wildcards.out:q} --settings {params.settings:q}"
        " --trie {input.trie:q} --met {input.met:q} --plan {output.plan:q} 2> {log:q}"
