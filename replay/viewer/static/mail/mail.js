export function createMail() {}
