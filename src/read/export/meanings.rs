//! What the words in a cell mean: statuses, sources and rooms.
//!
//! Each word is given as [`plain`] leaves it.

use crate::read::model::{Stage, Status};
use crate::read::values::{among, plain};

/// The party counts, and the word does not say how far it has come.
const LIVE: &str = "\
    live open active option walkin ok approved attended showed showedup show served fulfilled honoured honored success \
    bumped recorded erschienen offen honore honoree pendiente accettato accettata aanwezig geaccepteerd compareceu atendido \
    atendida realizado realizada pendente";

/// The party counts, and has come so far.
const STAGES: [(Stage, &str); 6] = [
    (
        Stage::Expected,
        "booked reserved confirmed reconfirmed unconfirmed notconfirmed expected pending provisional accepted late \
         runninglate notarrived notyetarrived notseated noanswer leftmessage awaitingresponse confirmedviatext \
         confirmedviaemail gebucht bestatigt bestaetigt reserviert confirme confirmee reserve reservee confirmado \
         confirmada reservado reservada confermato confermata prenotato prenotata bevestigd gereserveerd geboekt",
    ),
    (
        Stage::Waiting,
        "waiting waitinginside waitlistqueueaccepted wartet wartend esperando",
    ),
    (
        Stage::Arrived,
        "arrived partiallyarrived fullyarrived checkedin waitinginbar angekommen eingecheckt arrive arrivee llegado \
         llegada arrivato arrivata arrivati aangekomen gearriveerd chegou",
    ),
    (
        Stage::Seated,
        "seated partiallyseated fullyseated serving appetizer entree dessert bill chequedropped checkdropped platziert \
         installe installee assis sentado sentada seduto seduta seduti accomodato accomodata gezeten aantafel",
    ),
    (
        Stage::Paid,
        "paid settled billpaid checkpaid bezahlt paye payee pagado pagada pagato pagata betaald afgerekend pago paga",
    ),
    (
        Stage::Finished,
        "done finished completed complete closed left departed assumedfinished assumedcomplete checkedout fertig \
         abgeschlossen termine terminee terminado terminada finalizado finalizada completado completada cerrado cerrada \
         completato completata concluso conclusa terminato terminata chiuso chiusa voltooid afgerond vertrokken gesloten \
         concluido concluida fechado fechada",
    ),
];

/// As statuses these are of a seated party. They name dishes and rooms too, so they make no column one of statuses.
const COURSES: &str = "\
    drinks ordered starter starters appetizers appetiser appetisers main mains maincourse entrees desserts cheese coffee \
    firstcourse secondcourse thirdcourse course eating dining check cheque billrequested checkrequested billprinted \
    vorspeise hauptgang nachspeise plat entrante postre antipasto primo secondo dolce voorgerecht hoofdgerecht nagerecht";

/// A party on a waiting list holds no table.
const WAITLISTED: &str = "\
    waitlist waitlisted waitlistqueued waitlistqueuereadded warteliste listedattente listadeespera listadattesa \
    wachtlijst";

/// A request that was refused, or never became a booking, holds no table either.
const CANCELLED: &str = "\
    latecancel latecancellation declined rejected denied deleted removed void voided refused requested expired \
    draft enquiry wait waitlistqueuedeclined transferredout abgesagt abgelehnt refuse refusee rechazado rechazada \
    disdetto disdetta rifiutato rifiutata afgezegd geweigerd afgewezen recusado recusada";

/// A status that starts so is cancelled, whoever did it: "Cancelado por el cliente".
const CANCELLED_STEMS: &str = "cancel stornier storno annul anulad geannuleerd";

const NO_SHOW: &str = "\
    noshow noshowed didnotshow didnotarrive nichterschienen nichtgekommen absent absente nonpresente nonpresentee nonvenu \
    nonvenue pasvenu nonhonore nonhonoree nopresentado nopresentada nosepresento novino nohavenido noasistio ausente nonpresentato \
    nonpresentata nonpresentati nonarrivato nonarrivata assente nietverschenen nietgekomen nietopgedaagd \
    nietkomenopdagen naocompareceu naoapareceu naocomparecimento faltou";

const GAVE_UP: &str =
    "gaveup abandoned walkedaway walkaway walkedout leftqueue reneged abandono abandonne desistiu";

const WALK_IN: &str = "\
    walkup waitlist waitinglist instore pointofsale laufkunde laufkundschaft spontan ohnereservierung passage depassage \
    clientdepassage sansreservation surplace sinreserva depaso senzaprenotazione passante passanti dipassaggio passaggio \
    inloop inloper passant zonderreservering semreserva depassagem passagem";

const BOOKED: &str = "\
    booked booking book request reservation reserved online phone reservierung reserva prenotazione reservering";

const ROOMS: &str = "\
    terrace patio garden bar counter main mainroom mainhall diningroom maindining inside outside indoor indoors outdoor \
    outdoors upstairs downstairs lounge rooftop terrasse innen aussen drinnen draussen garten biergarten salle interieur \
    exterieur terraza interior exterior barra comedor salon sala terrazza interno esterno dehors giardino terras binnen \
    buiten tuin serre salao esplanada varanda";

/// What a status says of its party, in every command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Meaning {
    pub(super) status: Status,
    pub(super) stage: Option<Stage>,
}

impl Meaning {
    /// Those that a user can give a word, by name.
    pub(super) const NAMED: [(&'static str, Self); 8] = [
        ("live", Self::of(Status::Live)),
        ("cancelled", Self::of(Status::Cancelled)),
        ("no-show", Self::of(Status::NoShow)),
        ("gave-up", Self::of(Status::GaveUp)),
        ("waiting", Self::at(Stage::Waiting)),
        ("seated", Self::at(Stage::Seated)),
        ("paid", Self::at(Stage::Paid)),
        ("finished", Self::at(Stage::Finished)),
    ];

    pub(super) const fn of(status: Status) -> Self {
        Self {
            status,
            stage: None,
        }
    }

    pub(super) const fn at(stage: Stage) -> Self {
        let status = match stage {
            Stage::Waitlisted => Status::Cancelled,
            _ => Status::Live,
        };
        Self {
            status,
            stage: Some(stage),
        }
    }
}

/// The meaning of a word in a column of statuses, if it is a known one.
pub(super) fn meaning(text: &str) -> Option<Meaning> {
    let is_course = || {
        among(
            COURSES,
            plain(text).trim_end_matches(|c: char| c.is_ascii_digit()),
        )
    };
    unmistakable_meaning(text).or_else(|| is_course().then_some(Meaning::at(Stage::Seated)))
}

/// What a word says that is a status in any column.
pub(super) fn status(text: &str) -> Option<Status> {
    unmistakable_meaning(text).map(|meaning| meaning.status)
}

fn unmistakable_meaning(text: &str) -> Option<Meaning> {
    let word = plain(text);
    if let Some((stage, _)) = STAGES.into_iter().find(|(_, words)| among(words, &word)) {
        Some(Meaning::at(stage))
    } else if among(LIVE, &word) {
        Some(Meaning::of(Status::Live))
    } else if among(WAITLISTED, &word) {
        Some(Meaning::at(Stage::Waitlisted))
    } else if among(NO_SHOW, &word) {
        Some(Meaning::of(Status::NoShow))
    } else if among(GAVE_UP, &word) {
        Some(Meaning::of(Status::GaveUp))
    } else if among(CANCELLED, &word) || is_cancellation(text) {
        Some(Meaning::of(Status::Cancelled))
    } else {
        None
    }
}

/// Whether it is the status of a party that is in the restaurant and has not paid.
pub(super) fn is_presence(text: &str) -> bool {
    let stage = meaning(text).and_then(|meaning| meaning.stage);
    matches!(stage, Some(Stage::Waiting | Stage::Arrived | Stage::Seated))
}

/// Whether it is the status of a party that never sat.
pub(super) fn is_absence(text: &str) -> bool {
    status(text).is_some_and(|status| status != Status::Live)
}

/// Whether a note says no more than that its party cancelled or did not come.
pub(super) fn calls_off(note: &str) -> bool {
    is_cancellation(note) || status(note) == Some(Status::NoShow)
}

/// "Cancelled", alone or with who did it. "Cancellation requested" is left to the user.
fn is_cancellation(text: &str) -> bool {
    const AGENTS: &str = "by via late guest customer client restaurant user system online phone the durch vom von gast kunde \
                          par le por el cliente restaurante pelo pela dal da ristorante door klant";
    let is_cancelled = |word: &str| {
        CANCELLED_STEMS
            .split(' ')
            .any(|stem| word.starts_with(stem))
    };
    let words: Vec<String> = text
        .split([' ', '_', '-', '(', ':'])
        .map(plain)
        .filter(|word| !word.is_empty())
        .collect();
    words.iter().any(|word| is_cancelled(word))
        && words
            .iter()
            .all(|word| is_cancelled(word) || among(AGENTS, word))
}

pub(crate) fn is_walk_in(text: &str) -> bool {
    let word = plain(text);
    word.starts_with("walkin") || word.ends_with("walkin") || among(WALK_IN, &word)
}

pub(crate) fn is_booked(text: &str) -> bool {
    among(BOOKED, &plain(text))
}

/// Whether it names a part of a restaurant, as "Terrace" does and "Main Street" does not.
pub(super) fn is_room(text: &str) -> bool {
    let word = plain(text);
    among(ROOMS, word.trim_end_matches(|c: char| c.is_ascii_digit()))
}
