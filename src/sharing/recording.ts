/** Has no keys of its own or by inheritance, so that any key of a document, even `__proto__`, is safe in its heirs. */
const NO_KEYS = Object.create(null) as object;

/** Stands in for an object or a list, and notes how code uses it. A large report has one for each of its objects. */
export class Recording implements ProxyHandler<object> {
  /** Hand this to the code in place of the value. */
  readonly proxy: object;
  /**
   * By key: `'read'`, or `'sought'` if the code only asked whether the key is there, or the recording of a member that is
   * an object or a list itself. An object is far cheaper here than a `Map`, since rows share their keys.
   */
  readonly uses = Object.create(NO_KEYS) as Record<
    string | symbol,
    Recording | 'read' | 'sought' | undefined
  >;
  /** True if the code listed the keys. */
  isListed = false;

  constructor(value: object) {
    this.proxy = new Proxy(value, this);
  }

  get(target: Record<string | symbol, unknown>, key: string | symbol): unknown {
    const use = this.uses[key];
    if (typeof use === 'object') return use.proxy;
    const value = target[key];
    if (typeof value === 'object' && value !== null && !(Array.isArray(value) && value.length === 0))
      return (this.uses[key] = new Recording(value)).proxy;
    if (value !== undefined && typeof value !== 'function') this.uses[key] = 'read';
    return value;
  }

  has(target: object, key: string | symbol): boolean {
    this.uses[key] ??= 'sought';
    return key in target;
  }

  ownKeys(target: object): (string | symbol)[] {
    this.isListed = true;
    return Reflect.ownKeys(target);
  }

  getOwnPropertyDescriptor(target: object, key: string | symbol): PropertyDescriptor | undefined {
    // Listing an object's keys asks for the descriptor of each, which is not looking for that key.
    if (!this.isListed) this.uses[key] ??= 'sought';
    return Reflect.getOwnPropertyDescriptor(target, key);
  }
}
