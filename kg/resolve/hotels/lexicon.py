"""Words whose role in a name or an address is known beforehand, since a few records cannot teach it."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Leaving these out never changes which hotel is meant.
FILLER = _words("hotel hotels the and an at in of on le la les el il de du des del di da et am im zum")

LODGING = _words("""
    accommodation albergo apartamentos aparthotel apartments appart appartements auberge bb bnb boarding
    boutique breakfast camping chambres coliving comforts cottages deluxe gasthaus gasthof gites guest
    guesthouse home homes homestay hospitality hostal hostel hotes house inn inns lodge lodging ltd limited
    motel pension pg pousada pvt residence residences residency resort resorts restaurant rooms ryokan
    service serviced spa stay stays suite suites villas
""")

# Budget franchises put their label before a hotel's own name, and swap it often.
FRANCHISE = _words("""
    airy capital collection express fab fabexpress fabhotel fabhotels flagship goroomgo itsy nida oak oyo
    premium prime reddoorz silverkey spot super townhouse treebo trend tryst via zen
""")

# Two listings under different ones of these are two hotels, even in one building.
CHAINS = _words("""
    adagio aloft andaz campanile candlewood citadines conrad courtyard crowne doubletree econo fairfield
    fairmont hampton hilton homewood hyatt ibis indigo intercontinental kempinski kimpton kyriad marriott
    melia mercure meridien motel6 movenpick moxy novotel oberoi premierinn pullman radisson ramada
    renaissance ritz shangri sheraton sofitel springhill staybridge swissotel towneplace travelodge vivanta
    westin wyndham holidayinn bestwestern fourseasons fourpoints daysinn super8 qualityinn residenceinn
""")

# These also sign their other brands, as in "Courtyard by Marriott".
PARENT_CHAINS = _words("hilton hyatt marriott radisson sheraton wyndham")

# Straight after a chain's name, these make another brand of it.
SUB_BRANDS = _words("budget express garden house place red styles")

# What tells a hotel from its sister: Hilton Tokyo Bay, ibis budget, Sol Annex.
BRANCH = _words("""
    airport aeroport aeropuerto annex annexe bay beach budget downtown east est garden gare ii iii iv midtown
    nord north ouest riverside south styles sud tower uptown west wing
""")

# Unrelated hotels everywhere use these, so they make no name distinctive.
COMMONPLACE = BRANCH | _words("""
    amazing beautiful belle bellevue best big blue bright business casa center central centrale centre centro
    charmant charming chic city classic clean close comfort comfortable comfy continental cosy country cozy
    crown cute double elegant elite entire europa excellent executive family free getaway golden good gran
    grand grande great green heart holiday imperial international joli king lake large little location lovely
    luxurious luxury main maison metro modern near new nice old palace paradise park parking perfect petit
    place plaza private queen quiet regency renovated retreat river road royal royale sea shree single small
    spacieux spacious sri star station street stunning stylish sunny sunset to town view views villa ville
    vue walk white with
""")

# A name with one of these advertises a single flat or room.
UNIT = _words("""
    apartamento apartment appartement apt ba bath bd bdr bdrm bed bedroom bedrooms beds bhk br chambre condo
    duplex flat habitacion loft penthouse piso rm room studio t1 t2 t3 t4 unit wohnung zimmer
""")

# What follows one of these is an operator or a landmark, not the name itself.
TAIL = _words("by near nr opp opposite behind managed powered")

RENAMED = _words("formerly formely previously ex")

# Parts of an address that do not say which street it is.
STREET = _words("""
    and av ave avenida avenue behind block blvd boulevard building calle close crescent cross de des dr drive
    du east feet floor highway hwy jalan jl la lane layout le ln main near next no north number of off opp
    opposite phase pl place plot rd road rua rue sector site soi south sq square st stage strasse street the
    to via way west
""")

# These do name the street when they come first: "12 Main Street", but not "12 Hosur Main Road".
STREET_NAMES = _words("crescent cross east main north south west")

# A number after one of these counts something other than houses.
NUMBERED = _words("block floor moo phase route sector soi stage ward zone")
