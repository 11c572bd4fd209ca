export { addProbe, classifyReasoning, NECESSITY_THRESHOLD, type ProbeSums } from "./classify-reasoning.ts";
export { hideAnswer } from "./hide-answer.ts";
