export function createReport() {}
