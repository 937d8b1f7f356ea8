//! The words of which headers are made, in English, German, French, Spanish, Italian, Dutch and Portuguese.
//!
//! Each is given as [`plain`](crate::read::values::plain) leaves it. A phrase such as "no show" is one word here.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What a word of a header means, whatever its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concept {
    Date,
    Time,
    Duration,
    Turn,
    Visit,
    /// The trading day, which runs on past midnight.
    Business,
    Reservation,
    /// As a reservation, but often the act of making one.
    Booking,
    Order,
    Check,
    Bill,
    Payment,
    Item,
    Queue,
    Wait,
    Quoted,
    Arrival,
    Start,
    Opened,
    Seated,
    Left,
    Paid,
    Closed,
    Created,
    Cancelled,
    NoShow,
    Showed,
    /// The opposite of cancelled.
    Active,
    Voided,
    WalkIn,
    EatenIn,
    EatenElsewhere,
    Guests,
    /// One guest, whose number is no count.
    Guest,
    Party,
    Size,
    Adults,
    Children,
    Count,
    Number,
    Id,
    Name,
    Table,
    Section,
    RevenueCentre,
    Site,
    Status,
    /// A status, or a part of an address.
    State,
    Source,
    Channel,
    Type,
    Spend,
    Net,
    Subtotal,
    Amount,
    Total,
    Actual,
    Planned,
    Max,
    /// Marks a column that has no bearing on who sat when, such as a phone number or the time of an update.
    Aside,
}

/// A set of concepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Concepts(u64);

impl Concepts {
    pub(super) fn of(concepts: &[Concept]) -> Self {
        Self(
            concepts
                .iter()
                .fold(0, |bits, concept| bits | 1 << *concept as u32),
        )
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// Words that change nothing.
const FILLERS: &str = "of the at on in for is was has a an by per incl flag assigned info local utc gmt zulu iso ts \
    der des die am um im von ist de du d l la le les el del los las di della dell delle dei da do dos das van het \
    asignada assegnato attribuee toegewezen pos money eur usd gbp chf brl cents cent attributes fields value";

/// A word may stand under several concepts, as `timestamp` does.
const WORDS: [(Concept, &str); 60] = [
    (
        Concept::Active,
        "active confirmed valid aktiv actif activo activa attivo attiva actief ativo ativa",
    ),
    (
        Concept::Date,
        "date dates day dt datum tag jour fecha dia data giorno dag timestamp zeitstempel horodatage",
    ),
    (
        Concept::Time,
        "time hour slot timeslot timestamp when uhrzeit zeit zeitpunkt zeitstempel heure horaire creneau horodatage hora \
         horario ora orario tijd tijdstip uur bookedfor reservedfor",
    ),
    (
        Concept::Duration,
        "duration stay length dwell dauer verweildauer aufenthalt duree duracion estancia durata permanenza duur \
         verblijf verblijfsduur duracao permanencia",
    ),
    (Concept::Turn, "turn"),
    (
        Concept::Visit,
        "visit visits meal dining dinner besuch essen visite repas visita comida cena pasto bezoek refeicao",
    ),
    (
        Concept::Business,
        "business trading service shift geschaftstag servicio servizio servico",
    ),
    (
        Concept::Reservation,
        "reservation reservations reserve reserved res resa rsv reservierung reserviert reserva reservas reservacion \
         prenotazione prenotazioni reservering reserveringen reservatie",
    ),
    (
        Concept::Booking,
        "booking bookings booked buchung boeking confirmation",
    ),
    (
        Concept::Order,
        "order orders bestellung bestell auftrag commande pedido orden comanda ordine ordini bestelling bestel",
    ),
    (
        Concept::Check,
        "check checks cheque invoice receipt ticket tab transaction bon beleg facture factura fattura scontrino \
         ricevuta factuur fatura recibo folio",
    ),
    (
        Concept::Bill,
        "bill rechnung addition cuenta conto rekening conta",
    ),
    (
        Concept::Payment,
        "payment payments zahlung paiement pago pagamento betaling",
    ),
    (
        Concept::Item,
        "item items line product dish menu sku qty quantity artikel produkt gericht menge article produit plat \
         articulo producto plato articolo prodotto piatto gerecht produto prato",
    ),
    (
        Concept::Queue,
        "queue queued waitlist joined warteliste schlange fila cola coda wachtlijst wachtrij",
    ),
    (
        Concept::Wait,
        "wait waiting warte attente espera attesa wacht",
    ),
    (
        Concept::Quoted,
        "quoted quote promised angekundigt annonce annoncee anunciada annunciata beloofd",
    ),
    (
        Concept::Arrival,
        "arrival arrived arrive checkin checkedin ankunft arrivee llegada entrada arrivo ingresso aankomst chegada",
    ),
    (
        Concept::Start,
        "start starts started begin from beginn debut inicio inizio aanvang timein",
    ),
    (
        Concept::Opened,
        "opened open opening geoffnet eroffnet ouvert ouverte ouverture abierto abierta apertura aperto geopend abertura \
         aberto aberta",
    ),
    (
        Concept::Seated,
        "seated seating sat serve platziert installe installation assis sentado sentada seduto gezeten",
    ),
    (
        Concept::Left,
        "left leave finished finish departed departure end ends ended until checkout checkedout completed timeout ende \
         gegangen bis fin depart salida fine uscita partenza eind einde vertrek fim saida termino",
    ),
    (
        Concept::Paid,
        "paid settled bezahlt paye regle pagado pagato betaald",
    ),
    (
        Concept::Closed,
        "closed close closing geschlossen abgeschlossen abschluss ferme fermeture cloture cerrado cerrada cierre chiuso chiusura \
         gesloten afgesloten fechamento fechado fechada",
    ),
    (
        Concept::Created,
        "created creation create made entered added submitted bookedat bookedon reservedat reservedon erstellt angelegt \
         gebuchtam cree creee creado creada creacion anadida creato creata creazione aangemaakt criado criada criacao",
    ),
    (
        Concept::Cancelled,
        "cancelled canceled cancel cancellation cancelation removed storniert storno stornierung abgesagt annule annulee \
         annulation cancelado cancelada cancelacion annullato annullata annullamento cancellato cancellata cancellazione \
         disdetta geannuleerd annulering cancelamento",
    ),
    (
        Concept::NoShow,
        "noshow noshowed didnotshow missed absent nichterschienen nonvenu nonpresente nopresentado ausente \
         nonpresentato assente nietverschenen nietgekomen naocompareceu faltou",
    ),
    (
        Concept::Showed,
        "showed showedup showup show attended honoured honored erschienen venu honoree asistio presentato verschenen \
         gekomen compareceu",
    ),
    (
        Concept::Voided,
        "voided void deleted transferredout geloscht supprime anulado anulada eliminado stornato verwijderd estornado",
    ),
    (
        Concept::WalkIn,
        "walkin walkins walkup laufkunde laufkundschaft ohnereservierung sansreservation passage sinreserva \
         senzaprenotazione passante inloop passant zonderreservering semreserva",
    ),
    (Concept::EatenIn, "dinein eatin forhere surplace imhaus"),
    (
        Concept::EatenElsewhere,
        "takeaway takeout togo delivery ausserhaus emporter parallevar asporto afhaal",
    ),
    (
        Concept::Guests,
        "guests covers cover pax people persons pers diners visitors customers headcount personen gaste gaeste gedecke \
         couverts personnes convives clients personas comensales cubiertos clientes persone coperti ospiti clienti \
         gasten pessoas convidados",
    ),
    (
        Concept::Guest,
        "guest customer client person diner visitor gast kunde cliente klant",
    ),
    (
        Concept::Party,
        "party group gruppe gruppen groupe grupo gruppo groep gezelschap",
    ),
    (
        Concept::Size,
        "size grosse groesse taille tamano dimensione grootte tamanho",
    ),
    (
        Concept::Adults,
        "adults adult erwachsene adultes adultos adulti volwassenen",
    ),
    (
        Concept::Children,
        "children child kids infants babies kinder enfants bebes ninos bambini kinderen criancas",
    ),
    (
        Concept::Count,
        "count items numberof noof numof nrof headcount anzahl anz zahl nb nbre nombre cantidad quantita aantal quantidade qtd \
         qtde",
    ),
    (
        Concept::Number,
        "number numbers no nr n num nummer numero nro",
    ),
    (
        Concept::Id,
        "id ids guid uuid ref reference code kennung referenz codigo referencia codice kenmerk",
    ),
    (
        Concept::Name,
        "name names label title display simple nom nome naam",
    ),
    (
        Concept::Table,
        "table tables tbl tisch tische mesa mesas tavolo tavoli tafel tafels",
    ),
    (
        Concept::Section,
        "section area zone room floor bereich raum saal salle espace zona sala salon seccion sezione ruimte zaal \
         ambiente salao setor",
    ),
    (Concept::RevenueCentre, "revenuecenter revenuecentre rvc"),
    (
        Concept::Site,
        "site location restaurant venue store branch outlet merchant standort filiale etablissement restaurante sucursal \
         tienda ristorante locale sede vestiging locatie filiaal loja filial unidade",
    ),
    (
        Concept::Status,
        "status outcome statut etat estado estatus stato esito situacao",
    ),
    (Concept::State, "state"),
    (
        Concept::Source,
        "source origin bookedby quelle herkunft origine provenance origen fuente fonte bron herkomst origem",
    ),
    (Concept::Channel, "channel via kanal canal canale kanaal"),
    (
        Concept::Type,
        "type option options mode method art typ tipo modalidad modalita soort",
    ),
    (Concept::Spend, "spend spent gasto spesa besteding"),
    (Concept::Net, "net netto neto liquido ht"),
    (
        Concept::Subtotal,
        "subtotal zwischensumme subtotale subtotaal",
    ),
    (
        Concept::Amount,
        "amount revenue sales umsatz betrag montant importe monto ventas importo incasso bedrag omzet valor",
    ),
    (
        Concept::Total,
        "total grand gross summe gesamt brutto ttc totale totaal",
    ),
    (Concept::Actual, "actual real tatsachliche reelle effettiva"),
    (
        Concept::Planned,
        "planned expected estimated scheduled geplante prevue prevista",
    ),
    (Concept::Max, "max"),
    (
        Concept::Aside,
        "head avg average kopf updated modified changed exported sent printed birthday birth dob anniversary last first phone mobile tel email \
         zip postcode address note notes comment comments request requests tags tax tip discount deposit server waiter \
         staff employee card geandert geburtstag telefon notiz modifie telephone telefono modificado modificato \
         gewijzigd telefoon telefone atualizado",
    ),
];

static MEANINGS: LazyLock<FxHashMap<&str, Concepts>> = LazyLock::new(|| {
    let mut meanings: FxHashMap<&str, Concepts> = FILLERS
        .split(' ')
        .map(|word| (word, Concepts::default()))
        .collect();
    for (concept, words) in WORDS {
        for word in words.split(' ') {
            let known = meanings.entry(word).or_default();
            *known = known.with(Concepts::of(&[concept]));
        }
    }
    meanings
});

/// `None` for an unknown word, and an empty set for one that changes nothing.
pub(super) fn meaning(word: &str) -> Option<Concepts> {
    MEANINGS.get(word).copied()
}
