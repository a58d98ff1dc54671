import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';

const assay = useAssay({ runners: 0 });
const { api } = assay;
const keyFor = async (role) =>
  (await api.ask(`mutation { createApiKey(name: "Test", role: ${role}) { key } }`)).key;

const READ = '{ datasets { totalCount } }';
const OPERATE = 'mutation { createDataset(input: { name: "D" }) { name } }';
const ADMINISTER = 'mutation { createApiKey(name: "K", role: VIEWER) { id } }';

it.each([undefined, 'wrong-key'])('refuses the key %s everywhere', async (key) => {
  const stranger = api.as(key);
  expect(await refusalOf(stranger.ask('{ __schema { types { name } } }'))).toEqual(
    refusal('UNAUTHENTICATED', /key/),
  );
  expect(await refusalOf(stranger.upload('a.csv', 'a'))).toEqual(refusal('UNAUTHENTICATED', /key/));
  expect((await stranger.subscribe('subscription { runCompleted { id } }').ended).code).toBe(4403);
});

it.each([
  ['VIEWER', READ, OPERATE],
  ['OPERATOR', OPERATE, ADMINISTER],
])('holds %s to its role on HTTP and WebSocket alike', async (role, allowed, forbidden) => {
  const client = api.as(await keyFor(role));
  expect(await client.ask(allowed)).toBeTruthy();
  expect(await client.subscribe(allowed).ended).toBeUndefined();
  expect(await refusalOf(client.ask(forbidden))).toEqual(refusal('FORBIDDEN', role));
  expect(await client.subscribe(forbidden).ended).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);
});

it('stores only the hash of a key', async () => {
  const key = await keyFor('ADMIN');
  expect(await api.as(key).ask(ADMINISTER)).toHaveProperty('id');
  expect(JSON.stringify(await assay.sql('SELECT * FROM api_keys'))).not.toContain(key);
});

it('refuses a request over 16 MiB by that limit', async () => {
  expect(await refusalOf(api.ask(READ, { padding: 'x'.repeat(17 * 2 ** 20) }))).toEqual(
    refusal('LIMIT_EXCEEDED', /16 MiB/),
  );
});
