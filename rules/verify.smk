# From the ledger to the ranked boards, the certificate and the report.
#
# Snakemake deletes a rule's outputs before it runs the rule. So verification's outputs are copies
# under work/, and it publishes the folder's own certificate only once all checks have passed.


rule verify:
    input:
        wordlist=ancient(file("wordlist")),
        words=PATTERNS.words,
        plan=PATTERNS.plan,
        climb=file("climb"),
        met=file("met"),
        receipts=lambda wildcards: proofs.receipts(wildcards.out),
        redo=redo_if_stale(PATTERNS.certificate),
    output:
        boards=report(str(PATTERNS.boards), category="Proof"),
        certificate=report(str(PATTERNS.certificate), category="Proof"),
    log:
        PATTERNS.log_of("verify"),
    localrule: True
    params:
        settings=settings,
    shell:
        "{STAGE} verify {wildcards.out:q} --settings {params.settings:q}"
        " --wordlist {input.wordlist:q} --words {input.words:q} --plan {input.plan:q}"
        " --climb {input.climb:q} --met {input.met:q} --boards {output.boards:q}"
        " --certificate {output.certificate:q} 2> {log:q}"


rule report_page:
    input:
        certificate=file("certificate"),
        words=file("words"),
        counts=file("counts"),
        climb=file("climb"),
    output:
        report=report(str(PATTERNS.report), category="Proof"),
    log:
        Folder("{out}").work / "report.log",
    localrule: True
    params:
        settings=settings,
    shell:
        "{STAGE} report {wildcards.out:q} --settings {params.settings:q}"
        " --certificate {input.certificate:q} --words {input.words:q} --counts {input.counts:q}"
        " --climb {input.climb:q} --report {output.report:q} 2> {log:q}"
