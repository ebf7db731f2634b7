<brickwork format="1" library="true" doc="Entities, their properties and their wires.">
  <import href="brickwork:space"/>

  <function name="Find" returns="entity" doc="The entity with that id, or none.">
    <in name="id" type="string"/>
  </function>
  <function name="FindAll" returns="entity[]" doc="The entities of that type, or of one that extends it.">
    <in name="type" type="string"/>
  </function>
  <function name="Children" returns="entity[]" doc="The entities directly under it.">
    <in name="entity" type="entity"/>
  </function>
  <function name="Parent" returns="entity" doc="The entity that it is under, or none.">
    <in name="entity" type="entity"/>
  </function>
  <function name="Id" returns="string" doc="Its id in the scene. Empty for none.">
    <in name="entity" type="entity"/>
  </function>
  <function name="Name" returns="string" doc="Its name for people, or else its id.">
    <in name="entity" type="entity"/>
  </function>
  <condition name="Is" doc="Whether it has that type, or one that extends it.">
    <in name="entity" type="entity"/>
    <in name="type" type="string"/>
  </condition>
  <function name="Position" returns="vec3" doc="Where it is in the level. A fault for none.">
    <in name="entity" type="entity"/>
  </function>
  <function name="Heading" returns="float" doc="Where it faces, in degrees counter-clockwise from +x. A fault for none.">
    <in name="entity" type="entity"/>
  </function>

  <action name="Spawn" instant="true" doc="Adds an entity with the defaults of its type.">
    <in name="type" type="string"/>
    <in name="at" type="vec3"/>
    <in name="heading" type="float" default="0"/>
    <out name="entity" type="entity"/>
  </action>
  <action name="Destroy" instant="true" doc="Removes an entity and its descendants for good, once this tick ends. Fails for none.">
    <in name="entity" type="entity"/>
  </action>
  <action name="Place" instant="true" doc="Puts an entity somewhere at once. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="at" type="vec3"/>
    <in name="heading" type="float" default="0"/>
  </action>
  <action name="Attach" instant="true" doc="Gives an entity another parent, or none, and leaves it where it is.">
    <in name="entity" type="entity"/>
    <in name="to" type="entity"/>
  </action>
  <action name="Send" instant="true" doc="Sends to an input of an entity, as a wire would. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="input" type="string"/>
  </action>
  <action name="Fire" instant="true" doc="Fires an event of this entity along its wires.">
    <in name="event" type="string"/>
    <in name="by" type="entity" default="none" doc="Who caused it. With none, this entity."/>
  </action>

  <function name="GetBool" returns="bool" doc="Reads a property of the type bool.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
  </function>
  <action name="SetBool" instant="true" doc="Writes a property of the type bool. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
    <in name="value" type="bool"/>
  </action>

  <function name="GetInt" returns="int" doc="Reads a property of the type int.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
  </function>
  <action name="SetInt" instant="true" doc="Writes a property of the type int. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
    <in name="value" type="int"/>
  </action>

  <function name="GetFloat" returns="float" doc="Reads a property of the type float.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
  </function>
  <action name="SetFloat" instant="true" doc="Writes a property of the type float. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
    <in name="value" type="float"/>
  </action>

  <function name="GetString" returns="string" doc="Reads a property of the type string. An enum goes by the name of its value.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
  </function>
  <action name="SetString" instant="true" doc="Writes a property of the type string. An enum goes by the name of its value. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
    <in name="value" type="string"/>
  </action>

  <function name="GetVec3" returns="vec3" doc="Reads a property of the type vec3.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
  </function>
  <action name="SetVec3" instant="true" doc="Writes a property of the type vec3. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
    <in name="value" type="vec3"/>
  </action>

  <function name="GetEntity" returns="entity" doc="Reads a property of the type entity.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
  </function>
  <action name="SetEntity" instant="true" doc="Writes a property of the type entity. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
    <in name="value" type="entity"/>
  </action>

  <function name="GetEntities" returns="entity[]" doc="Reads a property of the type entity[].">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
  </function>
  <action name="SetEntities" instant="true" doc="Writes a property of the type entity[]. Fails for none.">
    <in name="entity" type="entity"/>
    <in name="property" type="string"/>
    <in name="value" type="entity[]"/>
  </action>
</brickwork>
