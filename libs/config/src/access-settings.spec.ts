import { accessSettings } from './access-settings.ts';

it('allows no other origin, and maps each role to itself, by default', () => {
  expect(accessSettings({})).toMatchObject({
    ASSAY_ALLOWED_ORIGINS: [],
    ASSAY_OIDC_ROLE_MAP: [
      ['VIEWER', 'VIEWER'],
      ['OPERATOR', 'OPERATOR'],
      ['ADMIN', 'ADMIN'],
    ],
  });
});

it('reads origins as browsers send them', () => {
  const { ASSAY_ALLOWED_ORIGINS } = accessSettings({
    ASSAY_ALLOWED_ORIGINS: 'https://App.example.com:443/, http://localhost:5173,',
  });
  expect(ASSAY_ALLOWED_ORIGINS).toEqual(['https://app.example.com', 'http://localhost:5173']);
});

it.each([
  [{ ASSAY_ALLOWED_ORIGINS: '*' }, /exact origin/],
  [{ ASSAY_ALLOWED_ORIGINS: 'https://example.com/app' }, /exact origin/],
  [{ ASSAY_OIDC_ISSUER: 'https://login.example.com' }, /ASSAY_OIDC_AUDIENCE/],
  [{ ASSAY_OIDC_ROLE_MAP: 'staff' }, /VALUE=ROLE/],
  [{ ASSAY_OIDC_ROLE_MAP: 'staff=OWNER' }, /VALUE=ROLE/],
])('refuses %j', (env, message) => {
  expect(() => accessSettings(env)).toThrow(message);
});
