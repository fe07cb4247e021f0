import {
  asList,
  asNumber,
  asObject,
  asObjects,
  isList,
  type JsonObject,
  getMember,
} from '../../../lib/json.ts';
import { getOrCreate } from '../../../lib/memo.ts';
import { decodeUri, toText } from '../../reading.ts';
import { createPathResolver } from './bases.ts';

// Looks up what a SARIF result may leave to its run: its rule, level, message and file.

const getItem = (list: unknown, index: unknown): JsonObject => asObject(asList(list)[asNumber(index) ?? -1]);

/** A rule's score from 0 to 10, as GitHub's code scanning defines it. */
export const getSecuritySeverity = (rule: JsonObject): unknown =>
  getMember(rule['properties'], 'security-severity');

/** What a tool declares: the rules of its results, and the kinds of its notifications. */
type Declared = 'rules' | 'notifications';

const OVERRIDES = {
  rules: 'ruleConfigurationOverrides',
  notifications: 'notificationConfigurationOverrides',
};

/** A rule or a kind of notification, with the id by which it was referred to. */
export interface Reference {
  id: string;
  descriptor: JsonObject;
  /** The driver or the extension that declares it. */
  component: JsonObject;
}

export class RunReferences {
  readonly #run: JsonObject;
  readonly #driver: JsonObject;
  readonly #extensions: JsonObject[];
  readonly #indexes = new Map<unknown, Map<unknown, JsonObject>>();
  readonly #overrides = new Map<unknown, Map<string, unknown>>();
  readonly #paths = new Map<string, string>();
  readonly #resolvePath: ReturnType<typeof createPathResolver>;

  constructor(run: JsonObject) {
    const { driver, extensions } = asObject(run['tool']);
    this.#run = run;
    this.#driver = asObject(driver);
    this.#extensions = asObjects(extensions);
    this.#resolvePath = createPathResolver(run['originalUriBaseIds']);
  }

  /** True if the run states a level for any result or rule. */
  get statesLevels(): boolean {
    const rules = [this.#driver, ...this.#extensions].flatMap((component) => asObjects(component['rules']));
    const overrides = asObjects(this.#run['invocations']).flatMap((invocation) =>
      asObjects(invocation[OVERRIDES.rules]),
    );
    return (
      asObjects(this.#run['results']).some(({ level }) => level) ||
      rules.some((rule) => getMember(rule['defaultConfiguration'], 'level') ?? getSecuritySeverity(rule)) ||
      overrides.some(({ configuration }) => getMember(configuration, 'level'))
    );
  }

  /** The folders that the run names as its root. */
  get rootDirs(): string[] {
    const bases = Object.values(asObject(this.#run['originalUriBaseIds']));
    const folders = asObjects(this.#run['invocations']).map(({ workingDirectory }) => workingDirectory);
    return [...bases, ...folders].map((location) => decodeUri(toText(getMember(location, 'uri'))));
  }

  /** The first item of a list that has this id, guid or name. */
  #findItem(list: unknown, key: unknown): JsonObject | undefined {
    const listKeys = (item: JsonObject) =>
      [item['id'] ?? item['name'], item['guid']].map((one) => [one, item] as const);
    const buildIndex = () => new Map(asObjects(list).flatMap(listKeys).toReversed());
    return key && isList(list) ? getOrCreate(this.#indexes, list, buildIndex).get(key) : undefined;
  }

  #findComponent(reference: unknown): JsonObject {
    const { index, guid, name } = asObject(reference);
    return (
      this.#extensions[asNumber(index) ?? -1] ??
      this.#findItem(this.#extensions, guid ?? name) ??
      this.#driver
    );
  }

  /** Some tools write a stale index, so an id wins where the two disagree. The id `a/b` may refer to the rule `a`. */
  findDescriptor(declared: Declared, { id: statedId, index, guid, toolComponent }: JsonObject): Reference {
    const component = this.#findComponent(toolComponent);
    const referred = this.#findItem(component[declared], guid) ?? getItem(component[declared], index);
    const id = toText(statedId ?? referred['id']);
    if (referred['id'] === id) return { id, descriptor: referred, component };
    for (const key of [id, id.replace(/\/[^/]*$/, '')])
      for (const other of [component, this.#driver, ...this.#extensions]) {
        const descriptor = this.#findItem(other[declared], key);
        if (descriptor) return { id, descriptor, component: other };
      }
    return { id, descriptor: {}, component };
  }

  findRule({ rule, ruleId, ruleIndex }: JsonObject): Reference {
    const { id, index, guid, toolComponent } = asObject(rule);
    return this.findDescriptor('rules', { id: ruleId ?? id, index: index ?? ruleIndex, guid, toolComponent });
  }

  findInvocation({ provenance }: JsonObject): JsonObject {
    const invocations = asList(this.#run['invocations']);
    return getItem(
      invocations,
      getMember(provenance, 'invocationIndex') ?? (invocations.length === 1 ? 0 : -1),
    );
  }

  /** The level of a result or a notification that states none: the one that its invocation sets, or else its descriptor's. */
  findDefaultLevel(declared: Declared, { id, descriptor }: Reference, invocation: JsonObject): unknown {
    const list = invocation[OVERRIDES[declared]];
    const levelById = (override: JsonObject) =>
      [
        this.findDescriptor(declared, asObject(override['descriptor'])).id,
        getMember(override['configuration'], 'level'),
      ] as const;
    const overrides = getOrCreate(this.#overrides, list, () => new Map(asObjects(list).map(levelById)));
    return (
      overrides.get(id) ??
      overrides.get(toText(descriptor['id'] ?? id)) ??
      getMember(descriptor['defaultConfiguration'], 'level')
    );
  }

  formatMessage(message: unknown, { descriptor, component }: Reference): string {
    const { text, markdown, id, arguments: values } = asObject(message);
    const stored = (strings: unknown): unknown => getMember(getMember(strings, toText(id)), 'text');
    const template = toText(
      text ??
        stored(descriptor['messageStrings']) ??
        stored(component['globalMessageStrings']) ??
        stored(this.#driver['globalMessageStrings']) ??
        markdown,
    );
    // Some tools escape their braces and some do not, so only a message with arguments is a template.
    const filled = isList(values)
      ? template.replace(/\{\{|\}\}|\{(\d+)\}/g, (found, at?: string) =>
          at ? toText(values[Number(at)] ?? found) : found.charAt(0),
        )
      : template;
    // A link to a related location has a number that changes from run to run.
    return filled.includes('](') ? filled.replace(/\[([^[\]]*)\]\(\d+\)/g, '$1') : filled;
  }

  #decode(path: string): string {
    return this.#paths.get(path) ?? getOrCreate(this.#paths, path, () => decodeUri(path));
  }

  findLocation(location: unknown): { file: string; formerFile?: string; line?: number } {
    const { artifactLocation, region } = asObject(getMember(location, 'physicalLocation'));
    const stated = asObject(artifactLocation);
    const { uri, uriBaseId } = stated['uri']
      ? stated
      : asObject(getItem(this.#run['artifacts'], stated['index'])['location']);
    const path = uri ? this.#resolvePath(toText(uri), uriBaseId) : '';
    // Released versions read only the nearest base, and only if it lay under another.
    const base = asObject(getMember(this.#run['originalUriBaseIds'], toText(uriBaseId)));
    const formerPath = (base['uriBaseId'] ? toText(base['uri']) : '') + toText(uri);
    return {
      file: this.#decode(path),
      formerFile: formerPath === path ? undefined : this.#decode(formerPath),
      line: asNumber(getMember(region, 'startLine')),
    };
  }
}
