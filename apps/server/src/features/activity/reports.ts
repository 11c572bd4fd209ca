export const activityReports = {};
