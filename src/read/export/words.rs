//! The words that exports use, in English, German, French and Spanish. Each is given as [`plain`] leaves it.

use crate::history::Status;

/// Lower case, without accents, punctuation or spaces.
pub(crate) fn plain(text: &str) -> String {
    let unaccented = |c: char| match c {
        'à' | 'á' | 'â' | 'ä' => 'a',
        'è' | 'é' | 'ê' | 'ë' => 'e',
        'í' | 'î' | 'ï' => 'i',
        'ó' | 'ô' | 'ö' => 'o',
        'ù' | 'ú' | 'û' | 'ü' => 'u',
        'ç' => 'c',
        'ñ' => 'n',
        _ => c,
    };
    text.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric() && *c != 'º').map(unaccented).collect()
}

/// Whether `word` is among the space-separated `words`.
pub(super) fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Date,
    Time,
    Size,
    Status,
    Tables,
    Stay,
    Seated,
    Left,
    Spend,
    Source,
    Site,
    Cancelled,
    Voided,
    Dining,
}

/// What a till calls the moment that a party sat down.
pub(super) const OPENED: &str =
    "opened openedat openedtime opentime orderopened geoffnet ouvert ouverture abierto apertura";

/// Each field's name and its headers, in tiers: an earlier tier wins, and two headers of one tier are ambiguous.
/// A new export shape usually needs only more words here.
pub(super) const FIELDS: [(Field, &str, &[&str]); 14] = [
    (
        Field::Date,
        "date",
        &[
            "visitdate reservationdate servicedate datetime dateandtime dateheure dateetheure fechayhora datumuhrzeit",
            "date datum fecha",
            "bookingdate businessdate openeddate orderdate",
        ],
    ),
    (
        Field::Time,
        "time",
        &[
            "visittime reservationtime",
            "time uhrzeit zeit heure hora horaire",
            "bookingtime bookedfor arrival arrivaltime arrived start starttime beginn ankunft arrivee heuredarrivee llegada",
        ],
    ),
    (
        Field::Size,
        "size",
        &[
            "size partysize covers guests ofguests noofguests numberofguests guestcount pax people persons pers personen \
         anzahlpersonen personenzahl gaste gaeste couverts nbcouverts nbdecouverts nombredecouverts personnes \
         nombredepersonnes convives personas numerodepersonas ndepersonas comensales cubiertos",
            "tablesize party anzahl",
        ],
    ),
    (Field::Status, "status", &["status bookingstatus reservationstatus statut etat estado estatus", "state"]),
    (
        Field::Tables,
        "tables",
        &[
            "table tables tablenumber tablenumbers tableno tableid tablename tisch tische tischnr tischnummer mesa mesas",
        ],
    ),
    (
        Field::Stay,
        "stay",
        &[
            "totalactualduration",
            "stay duration staylength turntime dauer verweildauer duree duracion estancia",
            "minutes length",
        ],
    ),
    (
        Field::Seated,
        "seated",
        &["seated seateddate seatedtime seatedat timeseated platziert installe assis sentado", OPENED],
    ),
    // A till often closes its orders in a batch at night, so `closed` is the last resort.
    (
        Field::Left,
        "left",
        &[
            "left leftat lefttime finished finisheddate finishedtime finishedat departed departure end endtime ende gegangen fin depart salida",
            "paid paidat paidtime bezahlt paye pagado",
            "closed closedat closedtime geschlossen ferme cloture cerrado cierre",
        ],
    ),
    (
        Field::Spend,
        "spend",
        &[
            "spend possubtotal",
            "netsales subtotal",
            "amount revenue sales umsatz betrag montant importe gasto",
            "total totalspend bill rechnung summe addition cuenta",
        ],
    ),
    (Field::Source, "source", &["source quelle herkunft origine origen fuente", "channel kanal canal"]),
    (
        Field::Site,
        "site",
        &["site location restaurant venue standort filiale etablissement local restaurante sucursal"],
    ),
    (Field::Cancelled, "cancelled", &["cancelleddate canceleddate cancelledat canceledat"]),
    (Field::Voided, "voided", &["voided void"]),
    (Field::Dining, "dining", &["diningoptions diningoption ordertype"]),
];

const STATUSES: [(Status, &str); 3] = [
    (
        Status::Live,
        "live done finished seated partiallyseated arrived confirmed unconfirmed notconfirmed booked reserved expected closed completed \
         complete assumedfinished assumedcomplete paid left departed open active pending provisional option late runninglate walkin ok \
         fertig platziert gebucht bestatigt bestaetigt reserviert angekommen eingecheckt abgeschlossen bezahlt erschienen offen \
         confirme confirmee reserve reservee arrive arrivee installe installee assis termine terminee paye payee honoree \
         confirmado confirmada reservado reservada sentado sentada terminado terminada finalizado finalizada completado completada \
         pagado pagada llegado llegada pendiente",
    ),
    (
        Status::Cancelled,
        "cancelled canceled cancellation latecancel latecancellation cancelledbyguest canceledbyguest cancelledbyrestaurant declined \
         rejected deleted void voided storniert storno abgesagt abgelehnt annule annulee refuse refusee cancelado cancelada anulado anulada",
    ),
    (
        Status::NoShow,
        "noshow noshowed didnotshow didnotarrive nichterschienen nichtgekommen absent absente nonpresente nonvenu nonvenue pasvenu \
         nonhonoree nopresentado nopresentada nosepresento novino ausente",
    ),
];

pub(super) fn status(word: &str) -> Option<Status> {
    STATUSES.iter().find(|(_, words)| among(words, word)).map(|(status, _)| *status)
}

pub(crate) fn is_walk_in(text: &str) -> bool {
    const WORDS: &str = "walkin walkins walkup waitlist instore pointofsale laufkunde laufkundschaft spontan ohnereservierung \
                         passage depassage sansreservation surplace sinreserva depaso";
    among(WORDS, &plain(text))
}

pub(super) fn is_eaten_elsewhere(text: &str) -> bool {
    let text = plain(text);
    [
        "takeout",
        "takeaway",
        "togo",
        "deliver",
        "pickup",
        "curbside",
        "mitnehmen",
        "liefer",
        "emporter",
        "livraison",
        "llevar",
    ]
    .iter()
    .any(|word| text.contains(word))
}

/// An empty cell is no.
pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    let word = plain(text);
    let is_yes = among("true yes y 1 x ja wahr oui vrai si verdadero", &word);
    (is_yes || text.is_empty() || among("false no n 0 nein falsch non faux falso", &word)).then_some(is_yes)
}

const MONTHS: [&str; 12] = [
    "january januar janner janvier enero",
    "february februar fevrier febrero",
    "march marz mrz maerz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
];

/// The month, from 1, whose name `text` is or begins.
pub(super) fn month(text: &str) -> Option<i16> {
    let word = plain(text);
    MONTHS
        .iter()
        .zip(1..)
        .find(|(names, _)| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(&word)))
        .map(|(_, month)| month)
}
