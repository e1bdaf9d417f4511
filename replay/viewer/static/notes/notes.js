export function createNotes() {}
