/** Who stands for the labelers of a format that names none. These are stored, so they never change. */
export const FILE_LABELERS = {
  processBench: "00000000-0000-4000-8000-000000000001",
  bigBenchMistake: "00000000-0000-4000-8000-000000000002",
  trl: "00000000-0000-4000-8000-000000000003",
  mathShepherd: "00000000-0000-4000-8000-000000000004",
  mapped: "00000000-0000-4000-8000-000000000005",
  agentProcessBench: "00000000-0000-4000-8000-000000000006",
};
