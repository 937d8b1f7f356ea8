//! What the words in a cell mean: statuses, sources and rooms.
//!
//! Each word is given as [`plain`] leaves it.

use crate::history::{Stage, Status};
use crate::read::values::{among, plain};

const LIVE: &str = "\
    live done finished seated partiallyseated arrived partiallyarrived confirmed reconfirmed unconfirmed notconfirmed \
    booked reserved expected closed completed complete assumedfinished assumedcomplete paid settled left departed open \
    active pending provisional option late runninglate walkin ok accepted approved checkedin checkedout attended showed \
    showedup show served serving fulfilled honoured honored success noanswer leftmessage bumped recorded bill \
    awaitingresponse confirmedviatext confirmedviaemail appetizer entree dessert chequedropped checkdropped waitinginside \
    fertig platziert gebucht bestatigt bestaetigt reserviert angekommen eingecheckt abgeschlossen bezahlt erschienen offen \
    confirme confirmee reserve reservee arrive arrivee installe installee assis termine terminee paye payee honore honoree \
    confirmado confirmada reservado reservada sentado sentada terminado terminada finalizado finalizada completado \
    completada pagado pagada llegado llegada pendiente cerrado cerrada \
    confermato confermata prenotato prenotata arrivato arrivata arrivati seduto seduta seduti accomodato accomodata \
    completato completata concluso conclusa terminato terminata pagato pagata chiuso chiusa accettato accettata \
    bevestigd gereserveerd geboekt aangekomen gearriveerd aanwezig gezeten aantafel voltooid afgerond betaald afgerekend \
    vertrokken geaccepteerd gesloten \
    chegou compareceu concluido concluida pago paga fechado fechada atendido atendida realizado realizada pendente";

/// A request that was refused, or never became a booking, holds no table either.
const CANCELLED: &str = "\
    latecancel latecancellation declined rejected denied deleted removed void voided refused requested expired locked \
    draft enquiry wait waitlist waitlisted waitlistqueued waitlistqueuedeclined waitlistqueuereadded \
    abgesagt abgelehnt warteliste refuse refusee listedattente rechazado rechazada listadeespera \
    disdetto disdetta rifiutato rifiutata listadattesa afgezegd geweigerd afgewezen wachtlijst recusado recusada";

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

/// The meaning of a status, if it is a known one.
pub(super) fn status(text: &str) -> Option<Status> {
    let word = plain(text);
    if among(LIVE, &word) {
        Some(Status::Live)
    } else if among(NO_SHOW, &word) {
        Some(Status::NoShow)
    } else if among(GAVE_UP, &word) {
        Some(Status::GaveUp)
    } else if among(CANCELLED, &word) || is_cancellation(text) {
        Some(Status::Cancelled)
    } else {
        None
    }
}

/// How far a live party has come, if its status says.
pub(super) fn stage(text: &str) -> Option<Stage> {
    const STAGES: [(Stage, &str); 5] = [
        (
            Stage::Expected,
            "booked reserved confirmed reconfirmed unconfirmed notconfirmed expected pending provisional accepted late \
             runninglate noanswer leftmessage awaitingresponse confirmedviatext confirmedviaemail gebucht bestatigt \
             bestaetigt reserviert confirme confirmee reserve reservee confirmado confirmada reservado reservada \
             confermato confermata prenotato prenotata bevestigd gereserveerd geboekt",
        ),
        (
            Stage::Arrived,
            "arrived partiallyarrived checkedin angekommen eingecheckt arrive arrivee llegado llegada arrivato arrivata \
             arrivati aangekomen gearriveerd chegou",
        ),
        (
            Stage::Waiting,
            "waiting waitinginside wait waitlist waitlisted",
        ),
        (
            Stage::Seated,
            "seated partiallyseated serving appetizer entree dessert bill chequedropped checkdropped platziert installe \
             installee assis sentado sentada seduto seduta seduti accomodato accomodata gezeten aantafel",
        ),
        (
            Stage::Finished,
            "done finished completed complete closed left departed assumedfinished assumedcomplete checkedout paid settled \
             fertig abgeschlossen bezahlt termine terminee paye payee terminado terminada finalizado finalizada completado \
             completada pagado pagada completato completata concluso conclusa terminato terminata pagato pagata voltooid \
             afgerond vertrokken betaald concluido concluida",
        ),
    ];
    let word = plain(text);
    let (stage, _) = STAGES.into_iter().find(|(_, words)| among(words, &word))?;
    Some(stage)
}

/// Whether it is the status of a party that never sat.
pub(super) fn is_absence(text: &str) -> bool {
    status(text).is_some_and(|status| status != Status::Live)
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

pub(in crate::read) fn is_walk_in(text: &str) -> bool {
    let word = plain(text);
    word.starts_with("walkin") || word.ends_with("walkin") || among(WALK_IN, &word)
}

pub(in crate::read) fn is_booked(text: &str) -> bool {
    among(BOOKED, &plain(text))
}

/// Whether it names a part of a restaurant, as "Terrace" does and "Main Street" does not.
pub(super) fn is_room(text: &str) -> bool {
    let word = plain(text);
    among(ROOMS, word.trim_end_matches(|c: char| c.is_ascii_digit()))
}
