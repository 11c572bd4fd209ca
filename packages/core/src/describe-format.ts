const SHORT_TITLES: Record<string, string> = {
  prm800k: "PRM800K",
  stepmark: "Stepmark",
  trl: "TRL stepwise",
  processbench: "ProcessBench",
  csv: "CSV",
  "bigbench-mistake": "BIG-Bench Mistake",
  "math-shepherd": "Math-Shepherd",
  agentprocessbench: "AgentProcessBench",
  "mr-gsm8k": "MR-GSM8K",
  "mr-math": "MR-MATH",
  "mr-ben": "MR-Ben",
  prmbench: "PRMBench",
  deltabench: "DeltaBench",
  openr: "OpenR",
  versaprm: "VersaPRM",
  vlrmbench: "VLRMBench",
  visualprocessbench: "VisualProcessBench",
  rlhflow: "RLHFlow",
  "scored-samples": "PRM800K's scored samples",
  samples: "several samples a line",
  trace: "agent traces",
  problems: "problems alone",
  table: "a plain table",
};

/** A file format's name, for use in a sentence. */
export function describeFormat(name: string): string {
  return SHORT_TITLES[name] ?? name;
}
