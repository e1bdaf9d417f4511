export function createDisputes() {}
