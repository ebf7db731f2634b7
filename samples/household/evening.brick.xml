<!-- Ada alone with the radio, doing only what she is told. -->
<brick format="1" layer="mission">
  <uses href="house.brick.xml"/>
  <uses href="music.brick.xml"/>

  <entity id="ada" type="Person" name="Ada" position="6.5 3.5 0" rotation="180">
    <property name="autonomous" value="false"/>
  </entity>

  <test name="she sits, watches, listens and drinks at once" entity="ada">
    <raise event="Order" who="ada" what="Sit" with="sofa"/>
    <raise event="Order" who="ada" what="WatchTV" with="tv"/>
    <raise event="Order" who="ada" what="Listen" with="radio"/>
    <raise event="Order" who="ada" what="Drink" with="mug"/>
    <tick count="100"/>
    <expect test="all(['Sit', 'WatchTV', 'Listen', 'Drink'], each => IsDoing(self, each))"/>
    <expect test="Seat(self) == Find('sofa') and Held(self) == [Find('mug')] and GetBool(Find('tv'), 'on')"/>
  </test>

  <test name="a book waits for the drink, and then takes its place" entity="ada">
    <raise event="Order" who="ada" what="Sit" with="sofa"/>
    <raise event="Order" who="ada" what="Listen" with="radio"/>
    <raise event="Order" who="ada" what="Drink" with="mug"/>
    <raise event="Order" who="ada" what="Read" with="novel"/>
    <tick count="200"/>
    <expect test="IsDoing(self, 'Drink') and IsQueued(self, 'Read')"/>
    <tick count="120"/>
    <expect test="IsDoing(self, 'Read') and IsDoing(self, 'Listen') and not IsDoing(self, 'Drink')"/>
    <expect test="Position(Find('mug')).z == 0.45 and Seat(self) == Find('sofa')"/>
  </test>

  <test name="she gets up to dance, and keeps her drink" entity="ada">
    <raise event="Order" who="ada" what="Drink" with="mug"/>
    <raise event="Order" who="ada" what="Sit" with="sofa"/>
    <raise event="Order" who="ada" what="Dance" with="radio"/>
    <tick count="340"/>
    <expect test="IsDoing(self, 'Dance') and IsDoing(self, 'Drink') and not IsDoing(self, 'Sit')"/>
    <expect test="Posture(self) == 'stand' and Held(self) == [Find('mug')]"/>
  </test>

  <test name="the radio cannot be heard from the kitchen" entity="ada">
    <raise event="Order" who="ada" what="Sit" with="chair_1"/>
    <tick count="100"/>
    <expect test="IsDoing(self, 'Sit') and not CanStart(self, 'Listen', Find('radio'))"/>
  </test>

  <test name="she cooks, and takes the meal to the table" entity="ada">
    <raise event="Order" who="ada" what="Cook" with="stove"/>
    <tick count="300"/>
    <expect test="IsDoing(self, 'Eat') and Is(Seat(self), 'Seat') and len(Held(self)) == 0"/>
    <tick count="330"/>
    <expect test="len(FindAll('Meal')) == 0 and Need(self, 'hunger') > 0.95"/>
  </test>
</brick>
