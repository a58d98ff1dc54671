import iconv from 'iconv-lite';
import { misreadWord, WESTERN } from './western.ts';

const misread = (text, encoding) => misreadWord([iconv.decode(iconv.encode(text, encoding), WESTERN)]);

it.each([
  'Où est le café? Là-bas',
  'crème brûlée',
  'naïve résumé',
  'très sûr, août, dû',
  'Être élève à la fête',
  'le cœur de l’œuvre, créée',
  '¿Qué año? ¡España!',
  'Perché è così? Più caffè, però lunedì',
  'São João, informações, você, maçã',
  'SÃO “IRMÃ”',
  'Blåbær på brød i Tromsø',
  'Søen på øen er større end før, og bæredygtig på én måde når året går',
  'Größe: 5 € – “süß”',
  'Hyvää päivää',
  '5 m³ at 20 °C, 20ºC, for £5, ½ or ¾ © 2024 Acme®',
  '“…”—“é”',
  'Revenue (£bn), in £million or ¥tn',
  'perchè no',
  'a³ + b³ of a pizza.\\n¾ of a crêpe',
])('takes %s as Western', async (text) => {
  expect(await misread(text, WESTERN)).toBeUndefined();
});

const OTHERS = {
  'windows-1250':
    'Győr|első|betű|tűz|Hány éves ő?|egyszerű|Dvořák|řeka|tři|město|kočka|český|dům|Plzeň|teď|Děkuji|večer|Co je to? Klíč|' +
    'Wrocław|Gdańsk|dziękuję|dostęp|że|był|być|są|może|Śląsk|Łódź|ľudia|Petrović|București, țară|masă',
  'windows-1254': 'Ağrı|kaç yaşında|ılık',
  'windows-1257': 'Rīga, ābols un ūdens, ēst|Ačiū',
  'windows-1251': 'мир|Привет',
  'windows-1253': 'Αθήνα',
  gbk: '北京|雪',
  shift_jis: 'テスト|東京',
  cp949: '서울',
  utf8: 'café',
};

it.each(Object.entries(OTHERS))('takes no short text in %s as Western', async (encoding, texts) => {
  const missed: string[] = [];
  for (const text of texts.replace('ț', 'ţ').replace('ș', 'ş').split('|'))
    if ((await misread(`ask,gold\nSay it,${text}\n`, encoding)) === undefined) missed.push(text);
  expect(missed).toEqual([]);
});
