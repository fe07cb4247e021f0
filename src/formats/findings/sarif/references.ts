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

// Looks up what a SARIF result may leave to its run: its rule, level, message and file.

const getItem = (list: unknown, index: unknown): JsonObject => asObject(asList(list)[asNumber(index) ?? -1]);

export class RunReferences {
  readonly #run: JsonObject;
  readonly #driver: JsonObject;
  readonly #extensions: JsonObject[];
  readonly #rulesById = new Map<unknown, JsonObject>();
  readonly #overrides = new Map<unknown, Map<string, unknown>>();
  readonly #paths = new Map<string, string>();

  constructor(run: JsonObject) {
    const { driver, extensions } = asObject(run['tool']);
    this.#run = run;
    this.#driver = asObject(driver);
    this.#extensions = asObjects(extensions);
    for (const { rules } of [this.#driver, ...this.#extensions])
      for (const rule of asObjects(rules)) getOrCreate(this.#rulesById, rule['id'], () => rule);
  }

  /** The folders that the run names as its root. */
  get rootDirs(): string[] {
    const bases = Object.values(asObject(this.#run['originalUriBaseIds']));
    const folders = asObjects(this.#run['invocations']).map(({ workingDirectory }) => workingDirectory);
    return [...bases, ...folders].map((location) => decodeUri(toText(getMember(location, 'uri'))));
  }

  /** Some tools write a stale index, so an id wins where the two disagree. The id `a/b` may refer to the rule `a`. */
  findRule(result: JsonObject): { id: string; rule: JsonObject } {
    const { id: referredId, index, toolComponent } = asObject(result['rule']);
    const component = toolComponent
      ? this.#extensions[asNumber(getMember(toolComponent, 'index')) ?? -1]
      : this.#driver;
    const indexed = getItem(component?.['rules'], index ?? result['ruleIndex']);
    const id = toText(result['ruleId'] ?? referredId ?? indexed['id']);
    const named =
      indexed['id'] === id
        ? indexed
        : (this.#rulesById.get(id) ?? this.#rulesById.get(id.replace(/\/[^/]*$/, '')));
    return { id, rule: named ?? {} };
  }

  /** The levels that an invocation sets, by the rule's id. */
  #findOverrides(invocation: unknown): Map<string, unknown> {
    const levelById = ({ descriptor, configuration }: JsonObject) =>
      [this.findRule({ rule: descriptor }).id, getMember(configuration, 'level')] as const;
    return getOrCreate(
      this.#overrides,
      invocation,
      () => new Map(asObjects(getMember(invocation, 'ruleConfigurationOverrides')).map(levelById)),
    );
  }

  findLevel(result: JsonObject, id: string, rule: JsonObject): unknown {
    if (result['level']) return result['level'];
    const invocations = asList(this.#run['invocations']);
    const index = getMember(result['provenance'], 'invocationIndex') ?? (invocations.length === 1 ? 0 : -1);
    const overrides = this.#findOverrides(invocations[asNumber(index) ?? -1]);
    return (
      overrides.get(id) ??
      overrides.get(toText(rule['id'] ?? id)) ??
      getMember(rule['defaultConfiguration'], 'level')
    );
  }

  formatMessage(message: unknown, rule: JsonObject = {}): string {
    const { text, markdown, id, arguments: values } = asObject(message);
    const stored = (strings: unknown): unknown => getMember(getMember(strings, toText(id)), 'text');
    const template = toText(
      text ?? stored(rule['messageStrings']) ?? stored(this.#driver['globalMessageStrings']) ?? markdown,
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

  /** The first location that a result or a notification names. */
  findLocation({ locations }: JsonObject): { file: string; region: JsonObject } {
    const { artifactLocation, region } = asObject(asObject(asList(locations)[0])['physicalLocation']);
    const stated = asObject(artifactLocation);
    const { uri, uriBaseId } = stated['uri']
      ? stated
      : asObject(getItem(this.#run['artifacts'], stated['index'])['location']);
    const base = asObject(getMember(this.#run['originalUriBaseIds'], toText(uriBaseId)));
    // A base that lies under another is a folder of the project.
    const path = (base['uriBaseId'] ? toText(base['uri']) : '') + toText(uri);
    return {
      file: this.#paths.get(path) ?? getOrCreate(this.#paths, path, () => decodeUri(path)),
      region: asObject(region),
    };
  }
}
