import { colour, fictionalHash, GREY, HAIRLINE, type Sheet, type Style } from './sheet.ts';

const WINE = colour(0x7a1f2b);
const body: Style = { face: 'serif', size: 11.5 };
const bold: Style = { face: 'serifBold', size: 11.5 };
const code: Style = { face: 'mono', size: 9.5 };

export function frenchNotice(sheet: Sheet): void {
  const heading = (text: string): void => {
    sheet.gap(12);
    sheet.paragraph(text, { face: 'serifBold', size: 13, colour: WINE });
  };
  sheet.centred('CENTRE DE VEILLE NUMÉRIQUE DE VALBRÈGE', { face: 'serifBold', size: 13 });
  sheet.centred('Pôle de réponse aux incidents du secteur de la santé', {
    face: 'serifItalic',
    size: 11,
    colour: GREY,
  });
  sheet.gap(12);
  sheet.rule(WINE, 1.2);
  sheet.gap(10);
  sheet.centred('Bulletin d’alerte', { face: 'serifBold', size: 21, colour: WINE });
  sheet.gap(16);
  sheet.table({
    widths: [0.24, 0.76],
    styles: [bold, body],
    rows: [
      ['Référence', 'CVN-2031-ALE-007'],
      ['Date', '18 février 2031'],
      ['Objet', 'Campagne d’hameçonnage suivie du rançongiciel « Givre »'],
      ['Gravité', 'Élevée'],
    ],
    rowHeight: 21,
    rules: HAIRLINE,
    grid: true,
  });

  heading('Résumé');
  sheet.paragraph(
    'Depuis le 9 février, plusieurs établissements hospitaliers ont reçu des courriels qui imitent un avis de la caisse d’assurance maladie. ' +
      'La pièce jointe exploite la vulnérabilité CVE-2031-11873 et dépose un outil d’accès à distance. ' +
      'Dans deux cas, les serveurs de fichiers ont été chiffrés moins de 72 heures après l’ouverture du message. ' +
      'À ce jour, aucune fuite de données n’est avérée.',
    body,
  );
  heading('Marqueurs techniques');
  sheet.gap(4);
  sheet.table({
    widths: [0.3, 0.7],
    styles: [body, code],
    rows: [
      ['Expéditeur', 'avis@remboursement-sante.example'],
      ['Serveur de contrôle', '198.51.100.142'],
      ['Serveur de dépôt', 'maj.dossier-patient.example.com'],
      ['Empreinte SHA-1', fictionalHash('sha1', 'givre')],
    ],
    rowHeight: 17,
  });
  heading('Recommandations');
  sheet.numbered(
    [
      'Appliquer sans délai le correctif publié par l’éditeur le 11 février.',
      'Rechercher les marqueurs ci-dessus dans les journaux des trente derniers jours.',
      'Vérifier qu’une sauvegarde récente est conservée hors ligne et qu’elle peut être restaurée.',
      'En cas de doute, isoler le poste sans l’éteindre, puis prévenir l’équipe d’astreinte, qui mettra en œuvre les premières mesures.',
    ],
    body,
  );
  sheet.gap(10);
  sheet.paragraph(
    'Ce bulletin peut être diffusé librement. Il sera complété dès que l’enquête le permettra.',
    { ...body, face: 'serifItalic' },
  );
  sheet.footer('Contact : alerte@cvn-valbrege.example', 'Page 1 sur 1', {
    face: 'serif',
    size: 9.5,
    colour: GREY,
  });
}
