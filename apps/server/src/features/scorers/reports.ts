export const scorerReports = {};
