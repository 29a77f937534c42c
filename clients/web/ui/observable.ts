import { type Signal, signal } from "@preact/signals";

/**
 * Keeps a store's field in a signal: `@observable accessor selected = null`. Whatever reads the
 * field is drawn again when it is assigned, so replace a list or a set rather than changing it.
 */
export function observable<Store, Value>(
  field: ClassAccessorDecoratorTarget<Store, Value>,
  _context: ClassAccessorDecoratorContext<Store, Value>,
): ClassAccessorDecoratorResult<Store, Value> {
  const signalOf = (store: Store) => field.get.call(store) as Signal<Value>;
  return {
    init: (value) => signal(value) as Value,
    get() {
      return signalOf(this).value;
    },
    set(value) {
      signalOf(this).value = value;
    },
  };
}
