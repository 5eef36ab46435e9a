"""The words that the judge knows, in lower case and without punctuation.

No list is complete, and none need be: each backs up a rule that mostly goes by the question.
"""


def _words(text: str) -> frozenset[str]:
    """Split at white space. An underscore is the space inside a name."""
    return frozenset(word.replace("_", " ") for word in text.split())


def _spellings(text: str) -> dict[str, str]:
    """Map every spelling in each `first=second=third` to the first."""
    groups = (group.replace("_", " ").split("=") for group in text.split())
    return {spelling: group[0] for group in groups for spelling in group}


ABBREVIATIONS = _spellings("""
    saint=st mount=mt fort=ft united=utd junior=jr=jnr senior=sr=snr doctor=dr mister=mr
    versus=vs university=univ=uni road=rd avenue=ave grand_prix=gp
    united_states=united_states_of_america=usa=us united_kingdom=uk great_britain=britain=gb
    soviet_union=ussr united_arab_emirates=uae new_zealand=nz netherlands=holland
    czech_republic=czechia new_york=ny=nyc=new_york_city los_angeles=la san_francisco=sf
    kansas_city=kc oklahoma_city=okc philadelphia=philly las_vegas=vegas rio_de_janeiro=rio
    manchester_united=man_united=man_utd=man_u manchester_city=man_city barcelona=barca
    paris_saint_germain=paris_st_germain=psg wolverhampton_wanderers=wolves
    tottenham=tottenham_hotspur west_bromwich_albion=west_brom connecticut=uconn
    formula_1=formula_one=f_1 quarterback=qb running_back=rb wide_receiver=wr tight_end=te
    touchdown=td field_goal=fg home_run=homer designated_hitter=dh point_guard=pg overtime=ot
    goalkeeper=goalie=gk referee=ref knockout=ko disqualification=dq hall_of_fame=hof
    world_war_2=world_war_ii=world_war_two=ww_2=wwii table_tennis=ping_pong
    76_ers=sixers 49_ers=niners cavaliers=cavs mavericks=mavs buccaneers=bucs patriots=pats
    defense=defence offense=offence center=centre color=colour gray=grey racket=racquet
""")

MEASURES = _spellings("""
    yard=yards=yd=yds foot=feet=ft inch=inches=in=ins mile=miles=mi furlong=furlongs
    metre=metres=meter=meters=m centimetre=centimetres=centimeter=centimeters=cm
    millimetre=millimetres=millimeter=millimeters=mm
    kilometre=kilometres=kilometer=kilometers=km=kms mph kph=kmh knot=knots
    second=seconds=sec=secs=s minute=minutes=min=mins hour=hours=hr=hrs=h day=days week=weeks
    month=months year=years=yr=yrs gram=grams=g kilogram=kilograms=kilo=kilos=kg=kgs
    pound=pounds=lb=lbs ounce=ounces=oz stone ton=tons=tonne=tonnes litre=litres=liter=liters
    cc degree=degrees=deg percent=pct dollar=dollars=usd euro=euros psi hp=horsepower
""")
COUNTED = _spellings("""
    point=points=pt=pts goal=goals run=runs player=players=men=people game=games match=matches
    set=sets time=times title=titles win=wins medal=medals lap=laps hole=holes ball=balls
    stroke=strokes shot=shots round=rounds inning=innings team=teams season=seasons over=overs
    wicket=wickets period=periods quarter=quarters place=places base=bases hit=hits foul=fouls
    strike=strikes club=clubs piece=pieces square=squares pin=pins ring=rings race=races
    touchdown=touchdowns event=events card=cards cap=caps frame=frames seat=seats length=lengths
""")

STATES = _spellings("""
    alabama=al alaska=ak arizona=az arkansas=ar california=ca=calif colorado=co connecticut=ct
    delaware=de florida=fl=fla georgia=ga hawaii=hi idaho=id illinois=il indiana=in iowa=ia
    kansas=ks kentucky=ky louisiana=la maine=me maryland=md massachusetts=ma=mass michigan=mi
    minnesota=mn mississippi=ms missouri=mo montana=mt nebraska=ne nevada=nv new_hampshire=nh
    new_jersey=nj new_mexico=nm new_york=ny north_carolina=nc north_dakota=nd ohio=oh oklahoma=ok
    oregon=or pennsylvania=pa rhode_island=ri south_carolina=sc south_dakota=sd tennessee=tn
    texas=tx utah=ut vermont=vt virginia=va washington=wa west_virginia=wv wisconsin=wi wyoming=wy
    dc ontario quebec alberta british_columbia manitoba queensland new_south_wales
""")
COUNTRIES = _words("""
    afghanistan albania algeria andorra angola argentina armenia australia austria azerbaijan
    bahamas bahrain bangladesh barbados belarus belgium bolivia bosnia botswana brazil bulgaria
    burkina_faso cambodia cameroon canada chile china colombia congo costa_rica croatia cuba cyprus
    czech_republic czechoslovakia denmark dominica dominican_republic east_germany ecuador egypt
    el_salvador england estonia ethiopia fiji finland france gabon gambia germany ghana
    great_britain greece grenada guatemala guinea guyana haiti holland honduras hong_kong hungary
    iceland india indonesia iran iraq ireland israel italy ivory_coast jamaica japan jordan
    kazakhstan kenya korea kuwait latvia lebanon liberia libya liechtenstein lithuania luxembourg
    malawi malaysia mali malta mexico monaco mongolia morocco namibia nepal netherlands new_zealand
    niger nigeria north_korea northern_ireland norway oman pakistan panama paraguay peru
    philippines poland portugal prussia puerto_rico qatar romania russia samoa san_marino
    saudi_arabia scotland senegal serbia siberia sierra_leone singapore slovakia slovenia
    south_africa south_korea soviet_union spain sri_lanka sudan swaziland sweden switzerland syria
    taiwan thailand togo tonga tunisia turkey uganda uk ukraine united_kingdom united_states
    uruguay us usa ussr uzbekistan venezuela vietnam wales west_germany west_indies yugoslavia
    zaire zambia zimbabwe africa america asia europe north_america south_america
""")

_TEAMS = """
    anaheim=ducks=angels arizona=cardinals=diamondbacks=coyotes atlanta=braves=falcons=hawks
    baltimore=orioles=ravens=colts boston=celtics=bruins=red_sox brooklyn=nets=dodgers
    buffalo=bills=sabres calgary=flames carolina=panthers=hurricanes charlotte=hornets=bobcats
    chicago=bears=bulls=cubs=white_sox=blackhawks cincinnati=bengals=reds
    cleveland=browns=cavaliers=guardians=indians colorado=rockies=avalanche columbus=blue_jackets
    dallas=cowboys=mavericks=stars denver=broncos=nuggets detroit=lions=tigers=pistons=red_wings
    edmonton=oilers florida=panthers=marlins golden_state=warriors green_bay=packers
    houston=astros=rockets=texans=oilers indiana=pacers indianapolis=colts jacksonville=jaguars
    kansas_city=chiefs=royals las_vegas=raiders=golden_knights
    los_angeles=lakers=clippers=dodgers=angels=rams=chargers=kings=raiders=galaxy
    memphis=grizzlies miami=dolphins=heat=marlins milwaukee=bucks=brewers=braves
    minnesota=vikings=twins=timberwolves=wild montreal=canadiens=expos nashville=predators
    new_england=patriots new_jersey=devils=nets new_orleans=saints=pelicans=hornets
    new_york=yankees=mets=giants=jets=knicks=rangers=islanders oakland=athletics=raiders
    oklahoma_city=thunder orlando=magic ottawa=senators philadelphia=eagles=phillies=flyers=76_ers
    phoenix=suns pittsburgh=steelers=pirates=penguins portland=trail_blazers sacramento=kings
    san_antonio=spurs san_diego=padres=chargers san_francisco=giants=49_ers san_jose=sharks
    seattle=seahawks=mariners=supersonics=kraken saint_louis=cardinals=blues=rams
    tampa_bay=buccaneers=rays=lightning tennessee=titans texas=rangers
    toronto=blue_jays=raptors=maple_leafs utah=jazz vancouver=canucks=grizzlies
    washington=commanders=redskins=nationals=capitals=wizards winnipeg=jets
"""
TEAMS = frozenset(
    (home, nickname)
    for home, *nicknames in (line.replace("_", " ").split("=") for line in _TEAMS.split())
    for nickname in nicknames
)
"""The home and the nickname of each team of the North American major leagues."""
NICKNAMES = frozenset(nickname for _, nickname in TEAMS)

SHARED_HOMES = _words("""
    new_york los_angeles chicago manchester sheffield bristol dundee nottingham london madrid
""")
"""Cities whose name alone does not say which team is meant."""
CITIES = (
    SHARED_HOMES
    | {home for home, _ in TEAMS}
    | _words("""
    abu_dhabi adelaide albany amsterdam antwerp athens austin barcelona beijing berlin birmingham
    bolton bremen brisbane buenos_aires burton cape_town cardiff columbia des_moines dublin
    edinburgh geneva genoa glasgow granada hamburg helsinki istanbul lake_placid le_mans leeds
    lisbon liverpool luton melbourne mexico_city milan monte_carlo monza moscow munich naples oslo
    palma paris parma rio_de_janeiro rome salt_lake_city sao_paulo seoul stockholm sydney tokyo
    turin valencia venice vienna zurich
""")
)
PLACES = COUNTRIES | CITIES | set(STATES.values())

SPORTS = _words("""
    archery athletics badminton baseball basketball biathlon billiards bowling bowls boxing
    canoeing chess cricket croquet curling cycling darts decathlon diving driving fencing fishing
    football golf gymnastics handball heptathlon hiking hockey hurdling hurling judo karate karting
    lacrosse netball pentathlon polo pool racing riding rowing rugby running sailing sculling
    shooting skating skiing sledding snooker soccer softball squash surfing swimming tennis
    triathlon volleyball walking wrestling
""")

GENERIC = _words("""
    united city town county state rovers wanderers athletic albion hotspur villa forest palace
    wednesday real inter sporting racing club team university college tech school academy stadium
    arena park field garden gardens center centre dome coliseum ground court course speedway
    circuit street road lane way avenue beach bay island islands river lake lakes valley hill hills
    mountain cup bowl open trophy award medal prize league series games championship championships
    tour classic prix tournament conference division association federation union committee
    republic kingdom states north south east west new old national international royal american red
    white blue black green gold sox ball line rule man men woman women boy boys girl brothers
    sisters family player coach manager captain referee umpire judge keeper one company motors
""")
"""Words that many names share, and that name nothing alone."""
ALSO_SURNAMES = _words("white black green hill west north park lane ball field player judge")

PEOPLE = _words("""
    person man woman lady boy girl player athlete sportsman sportswoman star superstar legend great
    champion winner medalist medallist olympian famer rookie veteran teenager captain coach manager
    owner founder inventor president commissioner referee umpire agent trainer actor actress singer
    author writer artist celebrity broadcaster commentator sportscaster announcer journalist
    pitcher catcher batter hitter slugger baseman shortstop fielder outfielder infielder reliever
    quarterback qb receiver linebacker lineman back kicker punter tackle guard forward center
    striker midfielder defender winger goalkeeper goalie goaltender defenseman scorer footballer
    batsman bowler cricketer golfer boxer fighter heavyweight wrestler driver racer rider jockey
    cyclist runner sprinter jumper swimmer diver gymnast skater skier surfer grandmaster member end
    pro amateur professional teammate
""")
THINGS = _words("""
    team club side franchise country nation city town state place island school college university
    stadium venue ground arena course track circuit ballpark park sport game event race tournament
    competition league conference trophy award cup title nickname term word phrase move position
    company brand car horse animal film movie song book show band organization opening mascot poem
""")
"""With `PEOPLE`, what a question may ask for: `which pitcher`, `this stadium`."""

GIVEN_NAMES = _words("""
    aaron adam adrian al alain alan albert alberto alex alexander alfred alfredo allen amy andre
    andrea andrew andy ann anna anne anthony antonio arnold arthur babe barry ben bernard bernie
    bill billie billy bjorn bo bob bobby boris brad brandon brett brian bruce bryan bud carl carlos
    charles charlie chris christian christopher chuck cristiano craig curt curtis dale damon dan
    daniel danny darren darryl dave david dean dennis derek dick diego don donald doug drew dwayne
    dwight earl ed eddie edward eli elizabeth emma eric ernie fernando floyd francesco francis
    franco frank frankie franz fred freddie gareth garry gary gene geoff george gerald gil glenn
    gordon graham greg hank hans harold harry helen henri henry herb howard hugh ian ivan jack
    jackie jacob jacques jake james jamie jan jane jason javier jay jean jeff jennifer jeremy jerry
    jesse jessica jim jimmy joe joey johan john johnny jon jonathan jorge jose joseph josh juan
    julia julio justin karen karl kate katie keith kelly ken kenny kevin kim kirk kobe kurt kyle
    lance larry laura lawrence lee len leo leon lewis lionel lisa lou louis luis luke manny manuel
    marc marco marcus margaret maria mario mark martin martina marty mary matt matthew maurice max
    mel michael michel michelle mick mickey miguel mike monica nancy nathan neil nick nicolas nigel
    nolan oliver oscar pablo paolo pat patrick paul pedro pete peter phil philip pierre rafael
    ralph randy ray reggie ricardo richard rick rickey ricky rob robert roberto robin rocky rod
    roger ron ronald ronnie roy russell ryan sam sammy samuel sandy sarah scott sean sebastian
    serena sergei sergio shane shaun shawn sidney simon stan stanley stefan steffi stephen steve
    steven stuart sue susan ted terry thomas tim todd tom tommy tony travis trevor troy ty venus
    victor vince vincent vladimir walt walter warren wayne wes will william willie wilt yogi
""")
FAMILIAR_NAMES = tuple(
    names.split("=")
    for names in _words("""
        alexander=alex andrew=andy anthony=tony benjamin=ben charles=charlie=chuck
        christopher=chris daniel=dan=danny david=dave donald=don edward=ed=eddie gregory=greg
        henry=hank james=jim=jimmy joseph=joe kenneth=ken=kenny matthew=matt michael=mike
        nicholas=nick peter=pete philip=phil rafael=rafa richard=dick=rick robert=bob=bobby
        ronald=ron samuel=sam stanley=stan stephen=steven=steve=steph thomas=tom=tommy timothy=tim
        william=bill=billy
    """)
)
FAMILY_NAMES_FIRST = _words("chen ding li lin liu lu ma son sun wang wu xu yang yao zhang zhou")
"""Family names that are most often written before the given name."""

REAL_WORDS = PLACES | NICKNAMES | SPORTS | GENERIC | PEOPLE | GIVEN_NAMES | set(MEASURES)
"""A word that is one of these was meant, and is no slip for another."""
