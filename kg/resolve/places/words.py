"""The word lists behind place names. All are in folded form."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> dict[str, str]:
    return {short: full for short, _, full in (pair.partition("=") for pair in text.split())}


STANDARD_FORMS = _pairs("""
    rd=road str=street ave=avenue av=avenue blvd=boulevard bd=boulevard ln=lane hwy=highway
    pkwy=parkway expy=expressway cres=crescent pl=place sq=square ct=court jl=jalan jln=jalan
    n=north s=south e=east w=west ne=northeast nw=northwest se=southeast sw=southwest
    mt=mount ft=fort ste=sainte koh=ko intl=international natl=national univ=university bldg=building
    stn=station ctr=centre center=centre theater=theatre harbor=harbour gardens=garden hosp=hospital
    neighborhood=neighbourhood first=1st second=2nd third=3rd fourth=4th fifth=5th sixth=6th seventh=7th
    eighth=8th ninth=9th tenth=10th ii=2 iii=3
""")

# After a name these end a street; before one they are a title.
STREET_OR_TITLE = {"st": ("street", "saint"), "dr": ("drive", "doctor")}

DIRECTIONS = _words("north south east west northeast northwest southeast southwest")

STREET_ENDINGS = _words("""
    road street avenue boulevard drive lane highway parkway expressway crescent close way alley marg terrace
    place mews row square court strasse
""")
STREET_OPENINGS = _words("""
    rue avenue boulevard quai chemin allee impasse route cours place via viale corso piazza calle avenida
    paseo carrer rua soi thanon jalan
""")

# "Nana BTS", "Nana Skytrain Station" and "Nana Station" are one; a bus or police station is another.
RAIL_SYSTEMS = _words("bts mrt lrt rer skytrain metro subway underground tube")
STATION_FILLERS = RAIL_SYSTEMS | _words("train railway rail t station stop")
AIRPORT_FILLERS = _words("international airport")

# Words that say what sort of area a name is, and may be left off it.
DISTRICT_WORDS = _words("area district neighbourhood")
REGION_WORDS = _words("state province prefecture region")

# A name with one of these may be wider than the town that it is mentioned with.
WIDE_WORDS = _words("""
    island islands isle ile isla ko coast riviera valley country countryside peninsula mountains alps
    highlands national greater
""")

# With or without a city's name, these mean a part of that city.
QUARTERS = frozenset(
    {
        "downtown",
        "midtown",
        "uptown",
        "old town",
        "old city",
        "chinatown",
        "city centre",
        "town centre",
        "centre ville",
    }
)
PARTS_OF_TOWN = DIRECTIONS | QUARTERS | {"central", "riverside", "waterfront"}

# A name made of nothing but these and numbers recurs from city to city.
COMMON = (
    DIRECTIONS
    | STREET_ENDINGS
    | STREET_OPENINGS
    | STATION_FILLERS
    | AIRPORT_FILLERS
    | DISTRICT_WORDS
    | _words("""
    of and de du des la le les del el a b c d old new main high central centre centro city town village
    downtown midtown uptown chinatown koreatown japantown little italy india china upper lower inner outer
    end side quarter financial business historic historical historico storico theatre art arts fine modern
    natural history science cultural industrial medical university college campus latin french jewish gothic
    vieux vieille ville altstadt cbd gra riverside waterfront seafront beachfront seaport marina harbour port
    pier beach plage bay river lake hill park garden botanical botanic zoo aquarium museum gallery library
    cathedral church temple mosque castle palace fort market night walking floating shopping mall plaza
    convention conference exhibition stadium arena hall opera house hospital general national public
    government state federal police post office bus ferry cruise terminal gare hauptbahnhof union grand grande
    royal king kings queen queens saint victoria broadway broad mill school ring service cross link bypass
    block phase stage sector zone layout estate extension line red green blue orange silver yellow golf club
    course clock tower bridge capitol promenade esplanade boardwalk strip loop feet ft
    arrondissement junction nagar colony
    """)
)

NOT_PLACES = DIRECTIONS | _words("""
    hotel hotels room rooms property apartment here there home unknown none null nan na nil other city town
    area district street road avenue drive lane it this that we and of no in at on to near
""")

# In an address, what follows one of these is a landmark, not a place that the accommodation is in.
LANDMARK_CUES = _words("""
    near nearest nr opp opposite behind beside besides next off by adjacent adj facing close after before
    above below landmark towards infront front
""")
# Parts of an address that name the premises.
PREMISES = _words("""
    no number plot site survey sy flat floor suite unit door shop building apartment apartments house tower
    towers complex hotel inn resort residency box po pmb km room katha khata ground
""")

COUNTRY_NAMES = {
    "GB": "UK, Great Britain, Britain",
    "US": "USA, America, United States of America",
    "AE": "UAE",
    "NL": "Netherlands, Holland, Nederland",
    "KR": "Korea, Republic of Korea, 대한민국, 한국",
    "CZ": "Czech Republic",
    "TR": "Turkey, Türkiye",
    "VN": "Viet Nam",
    "RU": "Russian Federation",
    "CN": "People's Republic of China",
    "CI": "Côte d'Ivoire",
    "MM": "Burma",
    "MO": "Macau",
    "CV": "Cape Verde",
    "DE": "Deutschland",
    "ES": "España",
    "IT": "Italia",
    "BR": "Brasil",
    "CH": "Schweiz, Suisse",
    "AT": "Österreich",
}

# Islands and regions that hotel texts name as they name districts, but that hold towns. Most are no
# administrative division, so the gazetteer lacks them. Spellings of one name are joined by "=".
WIDE_AREAS = {
    "US": "Oahu, Maui, Kauai, Molokai, Big Island, New England, Cape Cod, Pacific Northwest, Long Island, "
    "Bay Area=San Francisco Bay Area, Silicon Valley, Napa Valley, Florida Keys, Southern California, "
    "Northern California, Puget Sound",
    "FR": "Provence, Alsace, Lorraine, Burgundy=Bourgogne, Brittany=Bretagne, Normandy=Normandie, Camargue, "
    "French Riviera=Côte d'Azur, Corsica=Corse, Loire Valley, Dordogne, Champagne, Aquitaine, Languedoc, "
    "Auvergne, Picardy, Savoie, Luberon, French Alps, Franche-Comté",
    "GB": "Cornwall, Devon, Cotswolds, Lake District, Peak District, Snowdonia, Yorkshire, Cumbria, "
    "Highlands=Highland=Scottish Highlands, Isle of Skye=Skye, Isle of Wight, "
    "Anglesey=Isle of Anglesey",
    "ES": "Mallorca=Majorca, Menorca=Minorca, Tenerife, Gran Canaria, Lanzarote, Fuerteventura, "
    "Costa Brava, Costa del Sol, Costa Blanca, Andalusia=Andalucía, Catalonia=Cataluña=Catalunya, "
    "Balearic Islands=Islas Baleares",
    "IT": "Tuscany=Toscana, Sicily=Sicilia, Sardinia=Sardegna, Apulia=Puglia, Lazio=Latium, Amalfi Coast, "
    "Lombardy=Lombardia, Piedmont=Piemonte, Cinque Terre, Dolomites, Chianti",
    "DE": "Bavaria=Bayern, Black Forest",
    "PT": "Algarve, Azores=Açores",
    "GR": "Santorini, Mykonos, Cyclades, Halkidiki",
    "HR": "Dalmatia, Istria",
    "TR": "Cappadocia",
    "ID": "Java, Lombok, Sumatra",
    "PH": "Palawan, Luzon, Boracay",
    "MY": "Langkawi",
    "KR": "Jeju Island=Jeju-do",
    "MX": "Riviera Maya",
    "NG": "Federal Capital Territory=FCT",
}
