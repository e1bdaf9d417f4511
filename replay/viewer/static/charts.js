export function createCharts() {}
