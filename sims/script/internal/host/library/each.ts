/** Calls visit for every item, even if some calls throw. It then throws the first error. */
export function visitAll<T>(items: Iterable<T>, visit: (item: T) => void) {
    const errors: unknown[] = [];
    for (const item of items) {
        try {
            visit(item);
        } catch (error) {
            errors.push(error);
        }
    }
    if (errors.length > 0) throw errors[0];
}
