import Type from 'typebox';

// model-eol publishes no schema for all three receipts, so this schema only checks the types of the keys that are present.

const orNull = (type: string, description: string, more = {}) =>
  Type.Unsafe({ description, type: [type, 'null'], ...more });
const textOrNull = (description: string) => orNull('string', description);
const listOfObjects = (description: string, properties: object) =>
  orNull('array', description, { items: { type: 'object', properties } });

export default {
  type: 'object',
  properties: {
    schema: Type.String({ description: 'the kind of receipt' }),
    released: orNull('boolean', 'whether the release run published a version'),
    source_commit: textOrNull('the commit that the release run started from'),
    release_commit: textOrNull('the commit that was released'),
    registry_integrity: textOrNull('the hash of the published package'),
    refresh_commit: textOrNull('the commit that the feeds were refreshed at'),
    feeds: listOfObjects('the refreshed feeds', { sha256: textOrNull('the hash of the feed') }),
    base_sha: textOrNull('the commit that was evaluated'),
    plan_digest: textOrNull('the hash of the plan'),
    eval_config_digest: textOrNull('the hash of the eval settings'),
    configured: orNull('boolean', 'whether an eval command was set'),
    results: listOfObjects('one entry for each evaluated model', {
      id: textOrNull('the model’s id'),
      feed_digest: textOrNull('the hash of its publisher’s feed'),
    }),
  },
};
