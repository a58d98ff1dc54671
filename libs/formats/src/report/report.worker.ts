// React reads this as it loads, and is several times slower without it. A worker's environment is its own.
process.env.NODE_ENV = 'production';

export const { renderPage } = await import('./report-page.tsx');
